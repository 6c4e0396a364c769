package document

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// A jsonReader makes YAML's nodes from valid JSON. The YAML parser reads most
// JSON too, but it holds every token of a mesh at once, which takes four times
// the memory, and it lacks the escape for a character written in two halves.
type jsonReader struct {
	text    string
	decoder *json.Decoder
	// The line and column are those of offset.
	offset, line, column int
}

// parseJSON returns the document in text, or nil if that is not a JSON object.
func parseJSON(text string) *yaml.Node {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") || !json.Valid([]byte(text)) {
		return nil
	}
	r := jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1, column: 1}
	r.decoder.UseNumber()
	return &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{r.value()}}
}

func (r *jsonReader) value() *yaml.Node {
	start := len(r.text) - len(strings.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,:"))
	r.advance(start)
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column}
	token, _ := r.decoder.Token() // The text is known to be valid.
	switch token := token.(type) {
	case json.Delim:
		node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			node.Content = append(node.Content, r.value())
		}
		_, _ = r.decoder.Token()
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case nil:
		node.Value, node.Tag = "null", "!!null"
	default:
		node.Value = r.text[start:r.decoder.InputOffset()]
	}
	return node
}

func (r *jsonReader) advance(to int) {
	passed := r.text[r.offset:to]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		r.line, r.column, passed = r.line+strings.Count(passed, "\n"), 1, passed[last+1:]
	}
	r.offset, r.column = to, r.column+utf8.RuneCountInString(passed)
}
