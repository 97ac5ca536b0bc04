package parquetfile

import "encoding/json"

// geoKey is that of GeoParquet.
const geoKey = "geo"

// withoutExtent returns a column's description, less what depends on its rows.
func withoutExtent(column json.RawMessage) json.RawMessage {
	object := objectOf(column)
	if object == nil {
		return column
	}
	delete(object, "bbox")
	object["geometry_types"] = json.RawMessage("[]") // which means that they are not known
	return toJSON(object)
}

func geoWithoutExtents(encoded string) (mended string, ok bool) {
	geo := objectOf(encoded)
	columns := objectOf(geo["columns"])
	if columns == nil {
		return "", false
	}
	for name, column := range columns {
		columns[name] = withoutExtent(column)
	}
	geo["columns"] = toJSON(columns)
	delete(geo, "creator") // so that the files of two writers agree
	return string(toJSON(geo)), true
}

// coordinateSystem returns that of a column's description, at best by its short identifier.
func coordinateSystem(column json.RawMessage) string {
	object := objectOf(column)
	system, isGiven := object["crs"]
	switch id := objectOf(objectOf(system)["id"]); {
	case object == nil:
		return ""
	case !isGiven:
		return "OGC:CRS84"
	case id != nil:
		return jsonText(id["authority"]) + ":" + jsonText(id["code"])
	}
	return string(system)
}
