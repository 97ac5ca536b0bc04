"""Holds urllex's Parquet to that of other programs: they write its inputs, and read its outputs.

    interop.py check DIR      runs all jobs on all kinds of file, and rules.py, in DIR; urllex must be on the PATH
    interop.py samples DIR    writes the small files that the Go tests read
"""

import datetime
import decimal
import json
import os
import pathlib
import random
import subprocess
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

sys.dont_write_bytecode = True
import rules  # noqa: E402

# Each has what clean and redact make of it, and its host. None is NULL, and False a reject.
LINKS = [
    ("https://a.example/{}", "https://a.example/{}", None, "a.example"),
    ("HTTP://B.example:80/x/../{}", "http://b.example/{}", None, "b.example"),
    ("https://c.example/?n={}&password=hunter2", "https://c.example/?n={}&password=hunter2",
     "https://c.example/?n={}&password=REDACTED", "c.example"),
    (" https://a.example/t\tab\n{} ", "https://a.example/tab{}", None, "a.example"),
    ("no link {}", False, None, None),
    ("", "", None, None),
    (None, None, None, None),
]


def make_table(rows, distinct):
    """Returns a table, and for each row its link's line of LINKS, filled in."""
    pick = random.Random(rows)
    facts = []
    for row in range(rows):
        number = pick.randrange(distinct)
        facts.append([text.format(number) if text else text for text in LINKS[(row * 5 + row // 7) % len(LINKS)]])

    def column(make, kind):
        return pa.array([None if pick.random() < 0.2 else make(i) for i in range(rows)], kind)

    def some(make):
        return [None if pick.random() < 0.1 else make(n) for n in range(pick.randrange(4))]

    start = datetime.datetime(2026, 1, 1, tzinfo=datetime.timezone.utc)
    columns = {
        "id": pa.array(range(rows), pa.int64()),
        "url": pa.array([fact[0] for fact in facts], pa.string()),
        "page": pa.array([None if fact[0] is None and i % 2 else {"n": i, "link": fact[0]} for i, fact in enumerate(facts)],
                         pa.struct([("n", pa.int32()), ("link", pa.string())])),
        "status": pa.array([200 + 300 * (i % 2) for i in range(rows)], pa.int16()),
        "title": column(lambda i: ["", "é\n", "t%d" % i][i % 3], pa.large_string()),
        "tags": column(lambda i: some(lambda n: "tag%d" % n), pa.list_(pa.string())),
        "grid": column(lambda i: some(lambda n: some(lambda m: i + m)), pa.list_(pa.list_(pa.int32()))),
        "headers": column(lambda i: [("k", str(i))], pa.map_(pa.string(), pa.string())),
        "price": column(lambda i: decimal.Decimal(i) / 100, pa.decimal128(9, 2)),
        "total": column(lambda i: decimal.Decimal(-i) / 1000, pa.decimal128(30, 3)),
        "seen": column(lambda i: start + datetime.timedelta(microseconds=i), pa.timestamp("us", "Asia/Tokyo")),
        "day": column(lambda i: datetime.date(2026, 1, 1 + i % 28), pa.date32()),
        "took": column(lambda i: datetime.timedelta(seconds=i), pa.duration("s")),
        "ok": column(lambda i: i % 3 == 0, pa.bool_()),
        "score": column(lambda i: i / 7, pa.float64()),
        "big": column(lambda i: 2**64 - 1 - i, pa.uint64()),
        "blob": column(lambda i: bytes([255, i % 256]), pa.binary()),
        "lang": column(lambda i: ["de", "en"][i % 2], pa.dictionary(pa.int32(), pa.string())),
        "nothing": pa.nulls(rows),
    }
    table = pa.table(columns)
    return table.cast(table.schema.set(0, pa.field("id", pa.int64(), nullable=False))), facts


def by_arrow(**options):
    return lambda table, path: pq.write_table(table, path, row_group_size=max(len(table) // 3, 1), **options)


def by_duckdb(options):
    def write(table, path):
        rows = table.drop_columns(["nothing"])  # noqa: F841, as the query names it
        duckdb.sql(f"COPY rows TO '{path}' (FORMAT parquet, ROW_GROUP_SIZE 2048, {options})")
    return write


DELTAS = {"id": "DELTA_BINARY_PACKED", "status": "DELTA_BINARY_PACKED", "url": "DELTA_BYTE_ARRAY", "total": "DELTA_BYTE_ARRAY",
          "page.link": "DELTA_LENGTH_BYTE_ARRAY", "score": "BYTE_STREAM_SPLIT", "ok": "RLE"}
WRITERS = {
    "arrow": by_arrow(),
    "arrow-plain": by_arrow(use_dictionary=False, compression="none", write_statistics=False),
    "arrow-fallback": by_arrow(dictionary_pagesize_limit=2000, data_page_size=500, write_batch_size=50, compression="gzip"),
    "arrow-deltas": by_arrow(use_dictionary=False, column_encoding=DELTAS, data_page_version="2.0", compression="zstd",
                             write_page_checksum=True),
    "arrow-old": by_arrow(version="1.0", use_deprecated_int96_timestamps=True, compression="brotli", store_schema=False),
    "arrow-lz4": by_arrow(compression="lz4", write_page_index=True, data_page_version="2.0"),
    "duckdb": by_duckdb("COMPRESSION snappy"),
    "duckdb-v2": by_duckdb("COMPRESSION zstd, PARQUET_VERSION v2"),
}


def urllex(*args, stdout=None):
    done = subprocess.run(["urllex", *map(str, args), "--exit-zero"], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    if stdout:
        stdout.write_bytes(done.stdout)
    return done


def read_by_duckdb(path):
    """Returns the types, and the rows as text. The count would be wrong if the statistics were."""
    query = f"FROM read_parquet('{path}')"
    nulls = duckdb.sql(f"SELECT count(*) {query} WHERE title IS NULL").fetchone()[0]
    assert nulls == pq.read_table(path)["title"].null_count, path
    return duckdb.sql(query).types, duckdb.sql(f"SELECT COLUMNS(*)::VARCHAR {query}").fetchall()


class Source:
    def __init__(self, path, column):
        self.column = column
        self.table = pq.read_table(path)
        self.rows = self.table.to_pylist()
        self.duckdb_types, self.duckdb_rows = read_by_duckdb(path)

    def expect(self, path, kept, links=None, added=None):
        """Holds a file to some rows of the source, with new links, or added columns."""
        added = added or {}
        got = pq.read_table(path)
        got.validate(full=True)
        rules.check_bounds(path)
        own = got.drop_columns(list(added))
        assert own.schema.equals(self.table.schema), (path, own.schema, self.table.schema)
        want = [dict(self.rows[i]) for i in kept]
        for row, link in zip(want, links or []):
            if self.column == "url":
                row["url"] = link
            elif row["page"]:
                row["page"] = {**row["page"], "link": link}
        assert own.to_pylist() == want, path
        for name, (kind, values) in added.items():
            assert got[name].type == kind and got[name].to_pylist() == values, (path, name)

        types, rows = read_by_duckdb(path)
        width = len(self.duckdb_types)
        assert types[:width] == self.duckdb_types, path
        untouched = [0, *range(3, width)] if links else range(width)
        assert [[row[c] for c in untouched] for row in rows] == [[self.duckdb_rows[i][c] for c in untouched] for i in kept], path


def check_jobs(path, column, facts):
    source = Source(path, column)
    out, other = path.with_name("out.parquet"), path.with_name("other.parquet")
    read = ("--column", column, path)
    everything = range(len(facts))
    valid = [i for i in everything if facts[i][3]]
    invalid = [i for i in everything if facts[i][1] is False]
    cleaned = [i for i in everything if facts[i][1] is not False]

    urllex("check", "-q", "-g", "whatwg", "--valid", out, "--invalid", other, *read)
    source.expect(out, valid)
    source.expect(other, invalid)

    urllex("clean", "-q", *read, stdout=out)
    source.expect(out, cleaned, [facts[i][1] for i in cleaned])

    firsts = {}
    unique = [i for i in cleaned if not facts[i][1] or firsts.setdefault(facts[i][1], i) == i]
    summary = json.loads(urllex("clean", "--unique", "--summary", "json", *read, stdout=out).stderr)
    source.expect(out, unique, [facts[i][1] for i in unique])
    assert (summary["written"], summary["duplicates"]) == (len(firsts), len(valid) - len(firsts))

    urllex("filter", "--host", "a.example", "--where", "status=5*", "--dropped", other, *read, stdout=out)
    source.expect(out, [i for i in cleaned if i % 2 and facts[i][3] == "a.example"])
    source.expect(other, [i for i in cleaned if i % 2 and facts[i][3] != "a.example"])

    urllex("redact", *read, stdout=out)
    source.expect(out, everything, [fact[2] or fact[0] for fact in facts])
    if column == "url":
        assert "hunter2" not in str(duckdb.sql(f"FROM parquet_metadata('{out}') WHERE path_in_schema = 'url'").fetchall())

    urllex("parse", "-g", "whatwg", "--append", "host,valid,line", *read, stdout=out)
    source.expect(out, everything, added={
        "host": (pa.string(), [fact[3] for fact in facts]),
        "valid": (pa.bool_(), [bool(fact[3]) if fact[0] else None for fact in facts]),
        "line": (pa.int64(), [i + 1 for i in everything]),
    })


def main(job, folder):
    folder = pathlib.Path(folder)
    if job == "samples":
        table, _ = make_table(24, 3)
        for name in ["arrow", "arrow-deltas", "duckdb"]:
            WRITERS[name](table, folder / f"{name}.parquet")
        return
    rules.check(folder)
    for rows, distinct in [(0, 1), (1, 1), (3000, 5), (5000, 10**6)]:
        table, facts = make_table(rows, distinct)
        for number, (name, write) in enumerate(WRITERS.items()):
            path = folder / f"{name}-{rows}.parquet"
            write(table, path)
            print(path.name, flush=True)
            check_jobs(path, ["url", "page.link"][(number + distinct) % 2], facts)


if __name__ == "__main__":
    main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(0)  # Arrow's threads now and then abort a Python that shuts down in the usual way.
