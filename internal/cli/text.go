package cli

import (
	"github.com/spf13/cobra"

	"github.com/sharkbook-go/sharkbook/internal/textfile"
)

// registerEncoding adds the flag --encoding.
func registerEncoding(cmd *cobra.Command, encoding *textfile.Encoding) {
	cmd.Flags().Func("encoding", "read files that are not UTF-8 as `NAME`, such as cp949 (default: detect it)", func(name string) (err error) {
		*encoding, err = textfile.ParseEncoding(name)
		return err
	})
}

// offerEncoding adds the flag --encoding to an error that it could mend.
func offerEncoding(err error) error { return textfile.Advise(err, "--encoding cp949") }
