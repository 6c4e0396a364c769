package export

import "fmt"

// A Mistake is an error in what was asked for, found before anything is written.
type Mistake struct{ error }

// Mistakef is fmt.Errorf for a Mistake.
func Mistakef(format string, arguments ...any) error {
	return Mistake{fmt.Errorf(format, arguments...)}
}

func (m Mistake) Unwrap() error { return m.error }
