package document

import (
	"errors"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// hexColor matches what its writer meant as a colour and YAML takes for a comment.
const hexColor = `#(?:[[:xdigit:]]{8}|[[:xdigit:]]{6}|[[:xdigit:]]{3,4})\b`

// A slip is a common way to break YAML's syntax, in which the intent is plain.
// Mending it lets the run go on to the file's other mistakes.
type slip struct {
	// pattern's first group is the text at fault.
	pattern         string
	mend            func(string) string
	message, advice string
}

var slips = []slip{
	{`(?m)^ *(\t[\t ]*)[^\s#]`, func(tabs string) string { return strings.ReplaceAll(tabs, "\t", "  ") },
		"a tab in the indentation", "indent with spaces"},
	{`(?:: +|, *|\[ *)(` + hexColor + `) *[],}]`, func(color string) string { return `"` + color + `"` },
		"# starts a comment, which hides the rest of this line", `put the colour in quotes, as in "#ff0000"`},
}

// parseMended reports a syntax error, as the slips behind it if that explains it.
func (d *Document) parseMended(err error) ([]*yaml.Node, error) {
	original, mended := d.text, d.text
	for _, s := range slips {
		if strings.HasPrefix(strings.TrimSpace(original), "{") && strings.Contains(s.pattern, `\t`) {
			continue // JSON may be indented with tabs.
		}
		pattern := regexp.MustCompile(s.pattern)
		for _, at := range findGroups(pattern, original) {
			d.reportAtOffset(at[0], s.message, s.advice)
		}
		found := findGroups(pattern, mended)
		for i := len(found) - 1; i >= 0; i-- {
			mended = mended[:found[i][0]] + s.mend(mended[found[i][0]:found[i][1]]) + mended[found[i][1]:]
		}
	}
	if mended == original {
		d.reportSyntax(err)
		return nil, err
	}
	d.text, d.lines = mended, nil
	return parseAll(mended)
}

// findGroups returns where the pattern's first group matches. Unlike whole
// matches, these may lie one character apart.
func findGroups(pattern *regexp.Regexp, text string) (found [][2]int) {
	for from := 0; len(found) < mostProblems; {
		at := pattern.FindStringSubmatchIndex(text[from:])
		if at == nil {
			break
		}
		found = append(found, [2]int{from + at[2], from + at[3]})
		from += at[3]
	}
	return found
}

// syntaxAdvice pairs words of the parser's messages with what to do about them.
var syntaxAdvice = [][2]string{
	{"escape", `in double quotes \ starts an escape: write the path in single quotes, or with /`},
	{"hexadecimal", `in double quotes \ starts an escape: write the path in single quotes, or with /`},
	{"unknown anchor", "define it first with &name, or put text that starts with * in quotes"},
	{"',' or ']'", "close the [ or add the missing comma"},
	{"',' or '}'", "close the { or add the missing comma; text with { } , or : needs quotes"},
	{"quoted scalar", "close the quotes"},
	{"mapping values", "check the indentation and the colon on the line above; text with a colon needs quotes"},
	{"expected ':'", "write key: value, with a space after the colon"},
	{"depth", "flatten it"},
	{"control characters", "remove the invisible character"},
	{"", "check the indentation; text that starts with a symbol needs quotes"},
}

func (d *Document) reportSyntax(err error) {
	var located *yaml.LoadError
	if !errors.As(err, &located) {
		located = &yaml.LoadError{Message: err.Error()}
	}
	message, at := joinPresent(" ", located.Message, located.ContextMsg), located.Mark
	// Something left open is noticed lines later, but mended where it starts.
	if start := located.ContextMark; start.Line > 0 && start.Line < at.Line && !strings.Contains(message, "block") {
		at = start
	}
	for _, pair := range syntaxAdvice {
		if !strings.Contains(message, pair[0]) {
			continue
		}
		if hidden := strings.IndexFunc(d.text, isForbidden); at.Line == 0 && hidden >= 0 {
			d.reportAtOffset(hidden, "not valid YAML: "+message, pair[1])
		} else {
			d.reportAt(at.Line, at.Column, "not valid YAML: "+message, pair[1])
		}
		return
	}
}

func isForbidden(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r < 0xa0 }

// HiddenColor returns the colour that was meant as this empty value, but that
// YAML took for a comment because it was not in quotes; or "".
func (v Value) HiddenColor() string {
	if v.Shape() != Empty || v.doc.foreign[v.node] != nil {
		return ""
	}
	line := []rune(v.doc.line(v.node.Line))
	rest := string(line[min(max(v.node.Column-1, 0), len(line)):])
	if rest = strings.TrimLeft(rest, " \t"); !strings.HasPrefix(rest, "#") {
		return ""
	}
	return regexp.MustCompile(`^` + hexColor).FindString(rest)
}
