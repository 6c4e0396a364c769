package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"tumble/internal/cli"
)

func writeCompletions(folder string) error {
	const withDescriptions = true
	root := cli.NewRoot()
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(folder, "tumble.bash"), withDescriptions),
		root.GenZshCompletionFile(filepath.Join(folder, "_tumble")),
		root.GenFishCompletionFile(filepath.Join(folder, "tumble.fish"), withDescriptions),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(folder, "tumble.ps1")),
	)
}

// writeManual writes a page for each command, from the text of its --help.
func writeManual(folder string) error {
	root := cli.NewRoot()
	root.InitDefaultVersionFlag()
	root.DisableAutoGenTag = true
	for _, command := range append(root.Commands(), root) {
		asMarkdown(command)
		var page bytes.Buffer
		zipped := gzip.NewWriter(&page)
		err := doc.GenMan(command, &doc.GenManHeader{Source: "tumble", Manual: "tumble manual"}, zipped)
		if err := errors.Join(err, zipped.Close()); err != nil {
			return err
		}
		name := strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1.gz"
		if err := os.WriteFile(filepath.Join(folder, name), page.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// asMarkdown rewrites the help as the Markdown that cobra takes it for. It lists
// the flags itself, since cobra's list shows --output=[] for --output OUT.
func asMarkdown(command *cobra.Command) {
	command.Long = "```\n" + cmp.Or(command.Long, command.Short) + "\n```\n\n# OPTIONS\n"
	escape := strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`)
	command.InitDefaultHelpFlag()
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		value, usage := pflag.UnquoteUsage(flag)
		command.Long += "\n**" + names + "** " + value + "\n: " + escape.Replace(usage) + "\n"
		flag.Hidden = true
	})
}
