"""Runs clean.py on two executors of this machine, in a folder, and holds its URLs to urllex's own."""

import os
import pathlib
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pyspark

sys.dont_write_bytecode = True
from clean import clean  # noqa: E402

SHAPES = ["https://example.com/{}", "HTTPS://Example.com:443/{}?utm_source=a", "https://example.org/a\tb{}", "https://example.org/a\r\nb{}",
          "https://bücher.de/\"{}\u2028", " https://example.net/\\{} ", "http://10.0.0.1/{}", "no link\n{}", "\t", "", None]

os.chdir(sys.argv[1])
pathlib.Path("in").mkdir()
for shard in range(4):
    urls = [shape and shape.format(n + 100 * shard) for n in range(300) for shape in SHAPES]
    pq.write_table(pa.table({"link": urls, "original": urls, "page": [{"n": 1, "from": {"link": url}} for url in urls]}), f"in/{shard}.parquet")

os.environ.update(SPARK_HOME=os.path.dirname(pyspark.__file__), SPARK_SCALA_VERSION="2.13", SPARK_LOCAL_IP="127.0.0.1",
                  PYSPARK_PYTHON=sys.executable)
spark = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]").config(map={
    "spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false", "spark.sql.shuffle.partitions": "4",
    "spark.sql.adaptive.enabled": "false",
}).getOrCreate()
clean(spark, os.path.abspath("in"), os.path.abspath("cluster"), "link")
clean(spark, os.path.abspath("in"), os.path.abspath("nested"), "page.from.link")


def urllex(line):
    subprocess.run(["urllex", *line.split(), "--column", "link", "--exit-zero"], check=True)


urllex("clean -q --drop-tracking --unique -r in --out-dir cleaned")
urllex("filter --public -r cleaned --out-dir alone")
got, want = (sorted(pq.read_table(folder)["link"].to_pylist()) for folder in ["cluster", "alone"])
assert got == want and len(got) == 4 * 600, (len(got), len(want))

nested = pq.read_table("nested")
assert nested.column_names == ["link", "original", "page"], nested.column_names
assert sorted(page["from"]["link"] for page in nested["page"].to_pylist()) == want

# Spark must also read what urllex makes of Spark's own files.
urllex("parse -g whatwg --append host,valid -r cluster --out-dir added")
urllex("filter --host example.org -r added --out-dir picked")
picked = spark.read.parquet(os.path.abspath("picked"))
assert picked.where("host = 'example.org' AND valid AND original LIKE 'https://example.org/a%'").count() == picked.count() == 600
spark.stop()
