package solution

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Language is one in which a solution's file can be written.
type Language struct {
	// Name is as [judge.Program] and a Markdown code block take it.
	Name       string
	extensions []string
	commands   *regexp.Regexp // matches the name of a command that runs it, if it needs one
	// tools holds, for each program that the build needs, the names that it goes by.
	tools [][]string
	file  string // what the source is called in the build's folder
	// A solution gets the problem's time limit times factor, plus extra. startup is added to
	// that, or to any other limit. Together they make the judge's time for the language.
	factor, extra, startup time.Duration
	// compile builds the source, and returns the command that runs it.
	compile func(context.Context, *build) (args []string, err error)
}

// Go is the language of cells.
var Go = &Language{Name: "go", extensions: []string{".go"}, tools: [][]string{{"go"}}, file: "main.go", factor: 1, compile: compileGo}

var languages = []*Language{
	Go,
	{
		Name: "c", extensions: []string{".c"}, tools: [][]string{{"gcc", "clang", "cc"}},
		file: "main.c", factor: 1, compile: compileC("-std=gnu11"),
	},
	{
		Name: "cpp", extensions: []string{".cpp", ".cc"}, tools: [][]string{{"g++", "clang++", "c++"}},
		file: "main.cpp", factor: 1, compile: compileC("-std=gnu++17"),
	},
	{
		Name: "java", extensions: []string{".java"}, commands: regexp.MustCompile(`^java`), tools: [][]string{{"javac"}, {"java"}},
		file: "Main.java", factor: 2, startup: time.Second, compile: compileJava,
	},
	{
		Name: "python", extensions: []string{".py"}, commands: regexp.MustCompile(`^py`), tools: [][]string{pythonNames()},
		file: "main.py", factor: 3, extra: time.Second, startup: time.Second, compile: compilePython,
	},
}

// LanguageOf returns the language of a file, by its extension.
func LanguageOf(file string) (*Language, bool) {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(file))) {
			return l, true
		}
	}
	return nil, false
}

// Extensions lists those that [LanguageOf] knows, as in ".go, .c, .cpp".
func Extensions() string {
	var all []string
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return strings.Join(all, ", ")
}

// guessLanguage returns the language that the words of a command point to, or nil.
func guessLanguage(args []string) *Language {
	for _, l := range languages {
		if l.commands != nil && l.commands.MatchString(filepath.Base(args[0])) {
			return l
		}
	}
	for _, arg := range args {
		if l, ok := LanguageOf(arg); ok {
			return l
		}
	}
	return nil
}
