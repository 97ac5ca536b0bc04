"""Cleans, filters and deduplicates the URLs of a Parquet dataset, across a cluster.

    spark-submit clean.py INPUT OUTPUT COLUMN

COLUMN may be nested, as in page.link. Each executor must have urllex in a folder of the driver's PATH.
The URLs are those that one machine would give by `urllex clean --drop-tracking --unique` and then `urllex filter --public`.
"""

import os
import sys

from pyspark.sql import SparkSession, functions as F

# One reject would fail a task by its exit status, were it not for --exit-zero.
CLEAN = "urllex clean --field url --drop-tracking --quiet --exit-zero --jobs 1"
FILTER = "urllex filter --field url --public --exit-zero --jobs 1"


def quoted(names):
    return ".".join("`" + name.replace("`", "``") + "`" for name in names)


def clean(spark, source, target, column):
    rows = spark.read.parquet(source)
    outer, *inner = [column] if column in rows.columns else column.split(".")
    url = F.col(quoted([outer, *inner]))
    rows = rows.withColumn("_key", F.sha2(url, 256))

    # Only the URLs go through the pipes, so no other column can change. They go as JSON,
    # in which a tab or a line end does not end a record.
    links = rows.select("_key", url.alias("url")).dropna().distinct()
    lines = links.toJSON()
    for command in [CLEAN, FILTER]:
        lines = lines.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True)
    cleaned = spark.read.json(lines, schema="_key string, url string").withColumnRenamed("url", "_cleaned")

    # withColumn would take page.link for the name of a new column, and leave the nested one as it is.
    value = F.col(quoted([outer])).withField(quoted(inner), F.col("_cleaned")) if inner else F.col("_cleaned")
    kept = rows.join(cleaned, "_key").dropDuplicates(["_cleaned"])
    kept.withColumn(outer, value).drop("_key", "_cleaned").write.parquet(target)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    clean(SparkSession.builder.appName("urllex").getOrCreate(), *sys.argv[1:])
