package input

// This file lists the formats that are no text.

// Parquet is Apache Parquet. Its magic takes in the first byte of a header, as text may start with "PAR1".
var Parquet = &Container{Name: "Parquet", Extension: ".parquet", magic: "PAR1\x15", encryptedMagic: "PARE\x1c"}

var containers = []*Container{Parquet}
