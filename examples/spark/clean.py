"""Cleans, filters and deduplicates the URLs of a Parquet dataset, across a cluster.

    spark-submit clean.py INPUT OUTPUT COLUMN

Each executor must have urllex in a folder of the driver's PATH. The URLs are those that one machine would give by
`urllex clean --drop-tracking --unique` and then `urllex filter --public`.
"""

import os
import sys

from pyspark.sql import SparkSession, functions as F

# One reject would fail a task by its exit status, were it not for --exit-zero.
CLEAN = "urllex clean --field url --drop-tracking --quiet --exit-zero --jobs 1"
FILTER = "urllex filter --field url --public --exit-zero --jobs 1"


def clean(spark, source, target, column):
    rows = spark.read.parquet(source).withColumn("_key", F.sha2(column, 256))

    # Only the URLs go through the pipes, so no other column can change. They go as JSON,
    # in which a tab or a line end does not end a record.
    links = rows.select("_key", F.col(column).alias("url")).dropna().distinct()
    lines = links.toJSON()
    for command in [CLEAN, FILTER]:
        lines = lines.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True)
    cleaned = spark.read.json(lines, schema="_key string, url string").withColumnRenamed("url", "_cleaned")

    kept = rows.join(cleaned, "_key").withColumn(column, F.col("_cleaned")).drop("_key", "_cleaned")
    kept.dropDuplicates([column]).write.parquet(target)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    clean(SparkSession.builder.appName("urllex").getOrCreate(), *sys.argv[1:])
