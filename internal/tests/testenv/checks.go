package testenv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal fails the test if the two values differ.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

// Fails fails the test unless there is an error with the given text in it.
func Fails(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %.300v, want an error with %q", err, want)
	}
}

// ReadFile returns the text of a file.
func ReadFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	Must(t, err)
	return string(data)
}

// WriteFile writes a file that only its owner can read, and returns its name.
func WriteFile(t testing.TB, name, text string) string {
	t.Helper()
	Must(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

// TempFile is [WriteFile] in a new folder, which is removed after the test.
func TempFile(t testing.TB, name, text string) string {
	t.Helper()
	return WriteFile(t, filepath.Join(t.TempDir(), name), text)
}
