package cli

import (
	"github.com/spf13/cobra"

	"tumble/internal/config"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scene files, for editors",
		Long: `Print the JSON Schema of scene files. Editors with a YAML language server use it when a scene starts with

  # yaml-language-server: $schema=` + config.SchemaFile,
		Example: "  tumble schema > " + config.SchemaFile,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := command.OutOrStdout().Write(config.Schema())
			return err
		},
	}
}
