package cli

import (
	"testing"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
)

func TestKernelTakesTheLanguageOfJupytersNotebook(t *testing.T) {
	t.Chdir(t.TempDir())
	const notebook = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {},
		"cells": [{"cell_type": "raw", "metadata": {}, "source": "---\nlang: ko\n---"}]}`
	testenv.WriteFile(t, "post.ipynb", notebook)
	for session, want := range map[string]i18n.Lang{"blog/post.ipynb": i18n.Korean, "unsaved.ipynb": "", "console-1": "", "": ""} {
		t.Setenv("JPY_SESSION_NAME", session)
		if got := jupyterNotebookLang(); got != want {
			t.Errorf("session %q: got %q, want %q", session, got, want)
		}
	}
}
