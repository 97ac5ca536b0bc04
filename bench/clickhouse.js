// Runs each line of standard input as a query of one ClickHouse session, and
// answers with a line of its own. The argument is the folder where chdb is installed.
const { Session } = require(require.resolve("chdb", { paths: [process.argv[1]] }));

const session = new Session();
const queries = require("node:readline").createInterface({ input: process.stdin });
queries.on("line", (query) => console.log(session.query(query, "TSV").trim()));
queries.on("close", () => session.cleanup());
