package cli

import (
	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// registerLang adds the flag --lang, which leaves lang alone unless it is given.
func registerLang(cmd *cobra.Command, lang *i18n.Lang, usage string) {
	cmd.Flags().Func("lang", usage+" in `LANG`: en or ko", func(name string) (err error) {
		*lang, err = i18n.Parse(name)
		return err
	})
}
