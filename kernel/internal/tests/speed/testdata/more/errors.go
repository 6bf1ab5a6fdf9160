// A parser and a ledger, whose functions return errors of their own types.
package main

import (
	"errors"
	"fmt"
)

type SyntaxError struct {
	At   int
	What string
}

func (e *SyntaxError) Error() string { return fmt.Sprint(e.What, " at ", e.At) }

type Overdrawn struct{ By int }

func (e Overdrawn) Error() string { return "overdrawn" }

var ErrEmpty = errors.New("empty")

func parse(s string) (int, error) {
	if s == "" {
		return 0, ErrEmpty
	}
	n := 0
	for i := 0; i < len(s); i++ {
		if s[i] < '0' || s[i] > '9' {
			return 0, &SyntaxError{i, "not a digit"}
		}
		n = n*10 + int(s[i]-'0')
	}
	return n, nil
}

type Account struct{ balance int }

func (a *Account) Withdraw(n int) error {
	if n > a.balance {
		return Overdrawn{n - a.balance}
	}
	a.balance -= n
	return nil
}

func (a *Account) Apply(s string) (int, error) {
	n, err := parse(s)
	if err != nil {
		return 0, err
	}
	if err := a.Withdraw(n); err != nil {
		return 0, err
	}
	return n, nil
}

func main() {
	inputs := []string{"12", "7", "", "4x", "300", "9999", "41", "5"}
	account := &Account{}
	var paid, empty, syntax, short int
	for i := range 2000000 {
		account.balance += 40
		n, err := account.Apply(inputs[i%len(inputs)])
		switch {
		case err == nil:
			paid += n
		case errors.Is(err, ErrEmpty):
			empty++
		default:
			var bad *SyntaxError
			if over, ok := err.(Overdrawn); ok {
				short += over.By % 7
			} else if errors.As(err, &bad) {
				syntax += bad.At
			}
		}
	}
	fmt.Println(paid, empty, syntax, short)
}
