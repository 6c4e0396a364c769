package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"tumble/internal/check"
	"tumble/internal/export"
)

// summaryVersion rises when a key of --json changes its meaning or goes.
const summaryVersion = 1

// shownDifferences is how many differences are printed for one output. The JSON has all.
const shownDifferences = 20

// A summary is the end of a run, in the form that --json prints.
type summary struct {
	Version int             `json:"version"`
	Exit    int             `json:"exit"`
	Outputs []outputSummary `json:"outputs"`
	Notes   []string        `json:"notes"`
	Errors  []failure       `json:"errors"`
}

type outputSummary struct {
	export.Result
	Input string `json:"input,omitempty"`
}

type failure struct {
	Input   string `json:"input,omitempty"`
	Message string `json:"message"`
	err     error
}

func newSummary(outcomes []export.Outcome, notes []string) *summary {
	s := &summary{Version: summaryVersion, Outputs: []outputSummary{}, Notes: append([]string{}, notes...), Errors: []failure{}}
	noted := map[string]bool{}
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			s.Errors = append(s.Errors, failure{outcome.Picture, outcome.Err.Error(), outcome.Err})
		}
		for _, result := range outcome.Results {
			s.Outputs = append(s.Outputs, outputSummary{result, outcome.Picture})
			if len(result.Differences) > 0 {
				s.Exit = exitDifferent
			}
		}
		for _, note := range outcome.Notes {
			if !noted[note] {
				s.Notes, noted[note] = append(s.Notes, note), true
			}
		}
	}
	// The codes for a mistake and a missed budget promise that nothing was written.
	for i, failure := range s.Errors {
		if code := exitCode(failure.err); len(s.Outputs) == 0 && (i == 0 || code == s.Exit) {
			s.Exit = code
		} else {
			s.Exit = exitFailed
		}
	}
	return s
}

// print shows the summary as the flags ask, and returns the run's exit status.
func (s *summary) print(command *cobra.Command, flags *renderFlags) error {
	var text bytes.Buffer
	for _, note := range s.Notes {
		fmt.Fprintln(&text, "tumble:", note)
	}
	for _, o := range s.Outputs {
		printDifferences(&text, o.Result)
		if !flags.quiet && !flags.job.SummaryOnStdout && len(o.Differences) == 0 {
			fmt.Fprintln(&text, describe(o.Result, flags.check))
		}
	}
	s.printErrors(&text)
	_, _ = command.ErrOrStderr().Write(text.Bytes())

	if flags.job.SummaryOnStdout {
		encoder := json.NewEncoder(command.OutOrStdout())
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(s); err != nil {
			return err
		}
	}
	if s.Exit != exitDone {
		return exitStatus(s.Exit)
	}
	return nil
}

// printErrors prints each error once: a mistake in a batch's scene is that of every picture.
func (s *summary) printErrors(w io.Writer) {
	printed := map[string]bool{}
	for _, failure := range s.Errors {
		if !printed[failure.Message] {
			printError(w, failure.err)
		}
		printed[failure.Message] = true
	}
	if len(s.Errors) > 0 && len(s.Outputs) > 0 {
		var skipped []string
		for _, failure := range s.Errors {
			skipped = append(skipped, failure.Input)
		}
		fmt.Fprintf(w, "tumble: %s failed: %s\n", count(len(skipped), "picture"), strings.Join(skipped, ", "))
	}
}

// describe returns an output's line: path, size, frames, length, bytes.
func describe(r export.Result, checked bool) string {
	line := fmt.Sprintf("%s: %dx%d, %s", r.Path, r.Width, r.Height, count(r.Frames, "frame"))
	if r.Kept > 0 {
		line += fmt.Sprintf(" (%d kept)", r.Kept)
	}
	if r.Seconds > 0 {
		line += fmt.Sprintf(", %.2f s", r.Seconds)
	}
	if checked {
		return line + ", as expected"
	}
	return fmt.Sprintf("%s, %s bytes", line, humanize.Comma(r.Bytes))
}

func printDifferences(w io.Writer, r export.Result) {
	worst := 0
	for i, d := range r.Differences {
		switch worst = max(worst, d.Levels); {
		case i >= shownDifferences:
		case d.Frame == check.NoFrame:
			fmt.Fprintf(w, "%s: %s\n", d.File, d.Message)
		default:
			fmt.Fprintf(w, "%s: frame %d: %s\n", d.File, d.Frame, d.Message)
		}
	}
	if len(r.Differences) == 0 {
		return
	}
	line := fmt.Sprintf("%s differs from a fresh render: %s", r.Path, count(len(r.Differences), "difference"))
	if len(r.Differences) > shownDifferences {
		line += fmt.Sprintf(" (%d shown; --json lists all)", shownDifferences)
	}
	if worst > 0 {
		line += fmt.Sprintf(", of up to %d levels", worst)
	}
	fmt.Fprintln(w, line)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
