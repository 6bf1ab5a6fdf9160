package kernel_test

import (
	"context"
	"fmt"

	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

func ExampleSession() {
	session, err := kernel.NewSession(kernel.Options{})
	if err != nil {
		panic(err)
	}
	defer session.Close()

	show := func(o display.Output) {
		switch o := o.(type) {
		case display.Stream:
			fmt.Print(o.Text)
		case display.Data:
			fmt.Printf("result: %s\n", o.Forms[display.MIMEText])
		}
	}
	for _, source := range []string{"fish := 0", "%%stdin\n21", "fmt.Scan(&fish)\nfmt.Println(fish)", "fish * 2"} {
		if err := session.Execute(context.Background(), kernel.Cell{Source: source}, show); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// 21
	// result: 42
}

func ExampleSession_Complete() {
	session, err := kernel.NewSession(kernel.Options{InProcess: true})
	if err != nil {
		panic(err)
	}
	defer session.Close()

	const typed = "strings.HasPre"
	completion, _ := session.Complete(context.Background(), typed, len(typed))
	for _, c := range completion.Candidates {
		fmt.Println(typed[:completion.Start]+c.Text, "is a", c.Kind)
	}
	// Output: strings.HasPrefix is a function
}
