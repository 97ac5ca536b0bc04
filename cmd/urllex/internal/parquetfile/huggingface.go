package parquetfile

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const huggingFaceKey = "huggingface"

func featuresOf(encoded string) json.RawMessage {
	return objectOf(objectOf(encoded)["info"])["features"]
}

// huggingFaceFeatures returns metadata with the features alone, and some more. The rest, such as a fingerprint, is about the old rows.
func huggingFaceFeatures(encoded string, added []*Column) (extended string, ok bool) {
	features := featuresOf(encoded)
	if len(objectOf(features)) == 0 {
		return "", false
	}
	// The features are in the order of the columns, which a map would lose.
	features = bytes.TrimSuffix(features, []byte("}"))
	types := map[Kind]string{Text: "string", Integer: "int64", Boolean: "bool"}
	for _, c := range added {
		features = fmt.Appendf(features, `,%s:{"dtype":%q,"_type":"Value"}`, toJSON(c.Name), types[c.Kind()])
	}
	return string(toJSON(jsonObject{"info": toJSON(jsonObject{"features": append(features, '}')})})), true
}

// classLabels returns the notation of a feature whose numbers stand for names, or else nothing.
func classLabels(feature json.RawMessage) string {
	if !bytes.Contains(feature, []byte(`"ClassLabel"`)) {
		return ""
	}
	object := objectOf(feature)
	if names := object["names"]; jsonText(object["_type"]) == "ClassLabel" && names != nil {
		feature = names
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, feature) // it comes from the decoder
	return compact.String()
}
