package parquetfile

import (
	"bytes"
	"encoding/json"
)

// jsonObject leaves the values of its members undecoded.
type jsonObject map[string]json.RawMessage

// objectOf returns nil for anything but an object.
func objectOf[T string | json.RawMessage](encoded T) (object jsonObject) {
	if json.Unmarshal([]byte(encoded), &object) != nil {
		return nil
	}
	return object
}

// jsonText returns the text of a string, nothing for null, and the notation of any other value.
func jsonText(encoded json.RawMessage) (text string) {
	if json.Unmarshal(encoded, &text) != nil {
		return string(encoded)
	}
	return text
}

func toJSON[T string | bool | int32 | jsonObject | []json.RawMessage | rangeIndex | pandasMetadata](value T) json.RawMessage {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // all raw parts come from the decoder
	}
	return bytes.TrimSpace(encoded.Bytes())
}
