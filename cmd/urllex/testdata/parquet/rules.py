"""The three rules of Parquet output, with pyarrow, pandas, Polars and DuckDB each as the writer and as the reader.

1. A URL that was dropped or masked is nowhere in the output.
2. Each row reads back with its own values, and metadata stays true.
3. Damage is not passed on.
"""

import base64
import datetime
import decimal
import itertools
import json
import math
import os
import pathlib
import subprocess

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

URLS = ["https://a.example/", "https://bad.example/?token=SECRET1", "https://c.example/"]
MASKED = [URLS[0], "https://bad.example/?token=REDACTED", URLS[2]]
LEVELS = ["low", "mid", "high", "unused"]
DROP = "filter -v --host bad.example --column url"
CASES = []


def case(function):
    CASES.append(function)


def attempt(words):
    done = subprocess.run(["urllex", *words.split()], capture_output=True, check=False)
    pathlib.Path("out").write_bytes(done.stdout)
    return done


def run(words):
    done = attempt(words)
    assert done.returncode == 0, (words, done.stderr)
    check_bounds("out")


def refuse(words, name):
    done = attempt(words)
    assert done.returncode == 2 and not done.stdout and f'"{name}"'.encode() in done.stderr, (words, done.stderr)


def write(name, columns, metadata=None, **options):
    pq.write_table(pa.table(columns, metadata=metadata), name, compression="none", **options)


def column(name):
    """Returns a column of the output, on which all four readers must agree."""
    values = pq.read_table("out")[name].to_pylist()
    assert pl.read_parquet("out")[name].to_list() == values, name
    assert duckdb.read_parquet("out").to_arrow_table()[name].to_pylist() == values, name
    assert pa.array(pd.read_parquet("out").reset_index()[name]).to_pylist() == values, name
    return values


def holds(text):
    """Looks in the output, which must be uncompressed, and in the bytes of its Arrow schema."""
    schema = base64.b64decode((pq.read_metadata("out").metadata or {}).get(b"ARROW:schema", b""))
    return text.encode() in pathlib.Path("out").read_bytes() + schema


def check_bounds(path):
    """Holds the statistics of the columns that lie in no other to their values."""
    file = pq.ParquetFile(path)
    for group, index in itertools.product(range(file.num_row_groups), range(file.metadata.num_columns)):
        chunk = file.metadata.row_group(group).column(index)
        if "." in chunk.path_in_schema or not chunk.statistics or not chunk.statistics.has_min_max:
            continue
        values = file.read_row_group(group, [chunk.path_in_schema])[0]
        if pa.types.is_duration(values.type):
            values = values.cast(pa.int64())
        values = [value for value in values.to_pylist() if value is not None]
        assert (chunk.statistics.min, chunk.statistics.max) == (min(values), max(values)), (path, chunk.path_in_schema)


def by_pandas(table, name):
    table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get).to_parquet(name, compression=None)


def by_duckdb(table, name):
    duckdb.from_arrow(table).write_parquet(name, compression="uncompressed")


WRITERS = {
    "pyarrow": lambda table, name: pq.write_table(table, name, compression="none", row_group_size=2),
    "pandas": by_pandas,
    "polars": lambda table, name: pl.from_arrow(table).write_parquet(name, compression="uncompressed"),
    "duckdb": by_duckdb,
}


@case
def no_kind_of_categories_keeps_a_url():
    shared = pa.array(URLS).dictionary_encode()
    ordered = pd.Categorical(URLS, ordered=True)
    enum = pl.Series(URLS, dtype=pl.Enum([*URLS, *(f"https://bad.example/{i}?token=SECRET1" for i in range(300))]))
    listed = "".join(f"{len(url)};{url}" for url in URLS)

    def old_enum(metadata):
        kind = pa.dictionary(pa.uint32(), pa.large_string())
        schema = pa.schema([pa.field("url", kind, metadata=metadata), pa.field("copy", kind, metadata=metadata)])
        pq.write_table(pa.table([shared.cast(kind)] * 2, schema=schema), "in", compression="none", row_group_size=1)

    for make in [
        lambda: write("in", {"url": shared, "copy": shared}, row_group_size=1),
        lambda: write("in", {"url": shared, "copy": shared}, row_group_size=1, store_schema=False),
        lambda: pd.DataFrame({"url": ordered, "copy": ordered}).to_parquet("in", compression=None, row_group_size=2),
        lambda: pl.DataFrame({"url": enum, "copy": enum}).with_columns(nested=pl.struct(inner=pl.concat_list("url")))
        .write_parquet("in", compression="uncompressed", row_group_size=1),
        lambda: old_enum({"_PL_ENUM_VALUES": listed}),
        lambda: old_enum({"POLARS.CATEGORICAL_TYPE": "ENUM"}),
    ]:
        make()
        run(f"{DROP} in")
        assert not holds("bad.example") and column("url") == column("copy") == URLS[::2]
        run("redact in")
        assert not holds("SECRET1") and column("url") == column("copy") == MASKED
        run("filter --host none.example --column url --exit-zero in")
        assert not holds(".example") and column("url") == []


@case
def other_categories_keep_their_members_and_order():
    sizes = ["high", "mid", "low"]
    pd.DataFrame({"url": URLS, "size": pd.Categorical(sizes, LEVELS, ordered=True)}).to_parquet("pandas", row_group_size=1)
    pl.DataFrame({"url": URLS, "size": pl.Series(sizes, dtype=pl.Enum(LEVELS))}).write_parquet("polars")
    for job, kept in [(DROP, sizes[::2]), ("redact", sizes)]:
        run(f"{job} pandas pandas")
        size = pd.read_parquet("out")["size"]
        assert column("size") == kept * 2 and size.cat.ordered and size.cat.categories.tolist() == LEVELS
        run(f"{job} polars polars")
        assert column("size") == kept * 2 and pl.read_parquet_schema("out")["size"] == pl.Enum(LEVELS)


@case
def metadata_quotes_no_dropped_url():
    licence = "https://licence.example/"
    frame = pd.DataFrame({"url": URLS})
    frame.attrs = {"worst": URLS[1], "mean": math.nan}
    frame.to_parquet("pandas", compression=None)
    schema = pa.schema([pa.field("url", pa.string(), metadata={"example": f"such as {URLS[1]}."})],
                       {"sample": json.dumps(URLS), "licence": licence, "num_rows": "3", "content_defined_chunking": "true"})
    pq.write_table(pa.table([URLS], schema=schema), "arrow", compression="none")
    for name in ["pandas", "arrow"]:
        run(f"{DROP} {name}")
        assert not holds("bad.example") and column("url") == URLS[::2]
    assert pq.read_schema("out").metadata == {b"licence": licence.encode()}


@case
def all_writers_merge():
    table = pa.table({
        "url": URLS, "n": [1, 2, 3], "small": pa.array([1, 2, -3], pa.int32()), "tags": [["a"], [], ["b", "c"]], "ok": [True, False, False],
        "page": [{"title": "t"}] * 3, "day": [datetime.date(2026, 1, 2)] * 3, "seen": [datetime.datetime(2026, 1, 2)] * 3,
        "price": pa.array([decimal.Decimal(text) for text in ["-1.25", "0.00", "3.50"]], pa.decimal128(3, 2)),
    })
    for name, make in WRITERS.items():
        make(table, name)
    backwards = table.select(table.column_names[::-1])
    pq.write_table(backwards.cast(pa.schema([field.with_nullable(False) for field in backwards.schema])), "required",
                   use_compliant_nested_type=False)
    write("nulls", {name: URLS if name == "url" else pa.nulls(3) for name in table.column_names})
    for first, second in itertools.permutations([*WRITERS, "required"], 2):
        run(f"{DROP} {first} {second}")
        for name in table.column_names:
            assert column(name) == table[name].to_pylist()[::2] * 2, (first, second, name)
    for other in ["pyarrow", "polars", "duckdb", "required"]:
        run(f"clean --column url nulls {other}")
        for name in table.column_names[1:]:
            assert column(name) == [None] * 3 + table[name].to_pylist(), (other, name)


@case
def a_merged_date_stays_a_date():
    days = [datetime.date(2026, 1, 2)] * 3
    write("a", {"url": URLS, "day": pa.array(days, pa.date64())})
    by_duckdb(pa.table({"url": URLS, "day": days}), "b")
    run("clean --column url a b")
    assert column("day") == days * 2


@case
def categories_merge():
    def tags(count):
        return [f"{count}-{i}" for i in range(count)]

    for count in (2, 100, 120, 200):
        urls = URLS[:1] * count
        pd.DataFrame({"url": urls, "tag": pd.Categorical(tags(count), ordered=True)}).to_parquet(f"pandas{count}")
        pl.DataFrame({"url": urls, "tag": pl.Series(tags(count), dtype=pl.Enum(tags(count)))}).write_parquet(f"enum{count}")
        pl.DataFrame({"url": urls, "tag": pl.Series(tags(count), dtype=pl.Categorical)}).write_parquet(f"polars{count}")
        write(f"plain{count}", {"url": urls, "tag": tags(count)})
    for first, second in itertools.product(["pandas", "enum", "polars", "plain"], repeat=2):
        for one, other in [(2, 200), (100, 120), (120, 200)]:
            run(f"clean --column url {first}{one} {second}{other}")
            assert column("tag") == tags(one) + tags(other), (first, second)
            assert not getattr(pq.read_schema("out").field("tag").type, "ordered", False)


@case
def unequal_columns_are_refused():
    def labels(*names):
        return {"huggingface": json.dumps({"info": {"features": {"x": {"names": names, "_type": "ClassLabel"}}}})}

    day = [datetime.date(1000, 1, 1)]
    for first, second, first_metadata, second_metadata in [
        ([1], ["1"], None, None),
        (pa.array([[1]], pa.list_(pa.duration("s"))), pa.array([[1]], pa.list_(pa.duration("ms"))), None, None),
        (pa.array([1], pa.timestamp("us", "Asia/Tokyo")), pa.array([1], pa.timestamp("us")), None, None),
        ([1], [1], labels("no", "yes"), labels("yes", "no")),
        (day, day, {"org.apache.spark.version": "2.4.8"}, {"org.apache.spark.version": "3.5.0"}),
    ]:
        write("a", {"url": URLS[:1], "x": first}, first_metadata)
        write("b", {"url": URLS[:1], "x": second}, second_metadata)
        refuse("clean --column url a b", "x")
    write("b", {"url": URLS[:1]})
    refuse("clean --column url a b", "x")
    refuse("clean --column url b a", "x")


@case
def each_row_keeps_its_label():
    for index in [pd.RangeIndex(100, 103, name="id"), pd.RangeIndex(9, 0, -3), pd.RangeIndex(3, name="url"), pd.Index([5, 1, 7])]:
        pd.DataFrame({"url": URLS}, index=index).to_parquet("in", row_group_size=2)
        for job, labels in [(f"{DROP} in", index[::2]), ("redact --column url in", index), ("redact --column url in in", index.append(index))]:
            run(job)
            got = pd.read_parquet("out").index
            assert (got.tolist(), got.name) == (labels.tolist(), index.name), (job, index)
    pd.DataFrame({"url": URLS}).to_parquet("default")
    run(f"{DROP} default")
    assert pq.read_schema("out").names == ["url"] and pd.read_parquet("out").index.tolist() == [0, 1]
    run(f"{DROP} default in")
    assert pd.read_parquet("out").index.tolist() == [0, 2, 5, 7]
    pd.DataFrame({"url": URLS}, index=pd.RangeIndex(3, name="host")).to_parquet("in")
    run("parse --column url --append host in in")
    assert pd.read_parquet("out")["host"].iloc[0] == "a.example" and pd.read_parquet("out").index.tolist() == [0, 1, 2] * 2


@case
def added_columns_reach_each_reader():
    hosts = ["a.example", "bad.example", "c.example"]
    for make in WRITERS.values():
        make(pa.table({"url": URLS}), "in")
        run("parse --column url --append host,valid in")
        assert column("host") == hosts and column("valid") == [True] * 3
    for labels in [[0], pd.to_datetime(["2026-01-01"]), pd.MultiIndex.from_tuples([("a", 1)])]:
        pd.DataFrame([[url] for url in URLS], columns=labels).to_parquet("in")
        run("parse --column 1 --append host in")
        assert pd.read_parquet("out")["host"].tolist() == hosts


@case
def added_columns_mix_nulls_indexes_and_texts():
    nulls = 1_100_000  # which fill a page
    hosts = [f"h{i}.example" for i in range(3000)]
    urls = pa.concat_arrays([pa.nulls(nulls, pa.string()), pa.array([f"https://{host}/" for host in hosts])])
    write("in", {"url": urls}, row_group_size=len(urls), dictionary_pagesize_limit=2000)
    run("parse --column url --append host in")
    assert column("host") == [None] * nulls + hosts


@case
def bounds_follow_each_type():
    write("in", {
        "url": URLS, "signed": [1, -9, -3], "unsigned": pa.array([1, 5, 2**32 - 1], pa.uint32()), "ok": [True, False, True],
        "decimal": pa.array([decimal.Decimal(n) for n in (-1, -9, 2)], pa.decimal128(30)), "real": [-1.5, -9.0, 0.0],
        "nan": [1.0, 2.0, math.nan], "text": ["é", "a", "z"], "long": ["x" * 5000] * 3,
    })
    run(f"{DROP} in")
    group = pq.read_metadata("out").row_group(0)
    assert [group.column(i).path_in_schema for i in range(9) if not group.column(i).statistics.has_min_max] == ["nan", "long"]
    assert duckdb.sql("SELECT count(*) FROM read_parquet('out') WHERE nan > 5").fetchone() == (1,)
    assert pl.scan_parquet("out").filter(pl.col("unsigned") > 9).collect().height == 1
    assert pq.read_table("out", filters=pc.field("signed") < 0).num_rows == 1


@case
def damage_is_not_passed_on():
    table = pa.table({"text": ["hello"] * 3, "url": URLS})
    pq.write_table(table, "in", write_page_checksum=True, write_statistics=False)
    source = pathlib.Path("in")
    damaged = [source.read_bytes().replace(b"hello", b"jello")]
    for make in WRITERS.values():
        make(table, "in")
        stored = source.read_bytes()
        # The first page's header starts with its type and its two sizes.
        damaged += [stored[:at] + bytes([stored[at] + 2]) + stored[at + 1:] for at in (5, 7, 9)]
    for stored in damaged:
        source.write_bytes(stored)
        done = attempt("parse --column url --append host in")
        assert done.returncode == 2 and b'"text"' in done.stderr, done.stderr


@case
def redact_leaves_no_secret_outside_the_rows():
    field = pa.field("url", pa.string(), metadata={"from": URLS[1]})
    for schema in [pa.schema([field]), pa.schema([field.remove_metadata()], {"source": URLS[1], "licence": URLS[2]})]:
        pq.write_table(pa.table([URLS[:1]], schema=schema), "in", compression="none")
        assert attempt("redact --check in").returncode == 1
        run("redact in")
        assert not holds("SECRET1")
    assert pq.read_schema("out").metadata[b"licence"].decode() == URLS[2]
    write("in", {URLS[1]: URLS[:1]})
    assert b"holds a secret" in attempt("redact in").stderr


@case
def check_finds_an_unused_entry():
    write("in", {"url": pa.DictionaryArray.from_arrays([0, 2], URLS)}, write_statistics=False)
    assert attempt("redact --check in").stdout.startswith(b"in:0: value of token")


@case
def a_category_that_quotes_a_dropped_url_goes():
    write("in", {"url": URLS, "note": pa.DictionaryArray.from_arrays([0, 1, 2], ["see " + url for url in URLS], ordered=True)})
    run(f"{DROP} in")
    assert not holds("SECRET1")


@case
def a_mask_damages_no_value():
    write("in", {"image": [b"\x89PNG\x1a\0 sig=a"], "n": [1]})
    run("redact in")
    assert column("image") == [b"\x89PNG\x1a\0 sig=a"]
    for values in [pa.array([b"\n$" + URLS[1].encode() + b"\x10\x05"]), pa.array([URLS[1].encode()], pa.binary(len(URLS[1]))),
                   pa.array([[(URLS[1], 1), (URLS[1] + "2", 2)]], pa.map_(pa.string(), pa.int8()))]:
        write("in", {"odd": values})
        done = attempt("redact in")
        assert done.returncode == 2 and b'"odd"' in done.stderr and b"SECRET1" not in done.stdout, done.stderr
        assert attempt("redact --check in").returncode == 1


@case
def a_check_reads_the_schema_of_a_file_with_no_text_in_rows():
    for url, status in [(URLS[1], 1), (MASKED[1], 0)]:
        pl.DataFrame({"url": pl.Series([], dtype=pl.Enum([url]))}).write_parquet("in")
        assert attempt("redact --check in").returncode == status
        for table in [pa.table({"url": pa.array([], pa.string())}), pa.table({"n": [1]}), pa.table({"n": pa.array([], pa.int8())})]:
            pq.write_table(table.replace_schema_metadata({"source": url}), "in")
            assert attempt("redact --check in").returncode == status, table.schema


def check(folder):
    start = os.getcwd()
    os.chdir(folder)
    for function in CASES:
        print(function.__name__, flush=True)
        function()
    os.chdir(start)
