package solution

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Language is one in which a solution's file can be written.
type Language struct {
	// Name is as [judge.Program] and a Markdown code block take it.
	Name       string
	extensions []string
	command    string // starts the name of a command that runs it, if it needs one
	// tools holds, for each program that the build needs, the names that it goes by.
	tools [][]string
	file  string // what the source is called in the build's folder
	// A solution gets the problem's time limit times factor, plus extra. startup is added to
	// that, or to any other limit. Together they make the judge's time for the language.
	factor, extra, startup time.Duration
	// needsMemory gives it twice the problem's memory limit, and runtimeMemory.
	needsMemory bool
	// raises says that opening a missing file ends a program with a message about it.
	raises bool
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
		Name: "java", extensions: []string{".java"}, command: "java", tools: [][]string{{"javac"}, {"java"}},
		file: "Main.java", factor: 2, startup: time.Second, needsMemory: true, raises: true, compile: compileJava,
	},
	{
		Name: "python", extensions: []string{".py"}, command: "py", tools: [][]string{pythonNames()},
		file: "main.py", factor: 3, extra: time.Second, startup: time.Second, needsMemory: true, raises: true, compile: compilePython,
	},
	{
		Name: "javascript", extensions: []string{".js"}, command: "node", tools: [][]string{{"node", "nodejs"}},
		file: "main.js", factor: 3, extra: time.Second, startup: time.Second, needsMemory: true, raises: true, compile: compileJavaScript,
	},
}

// runtimeMemory is the MB that a virtual machine may take before it runs anything.
const runtimeMemory = 64

// HowToRun says how to check a solution that is no file in one of the languages. args are the
// words that the user gave for it, and check is the command up to those.
func HowToRun(args []string, check string) string {
	extension := strings.ToLower(filepath.Ext(args[0]))
	interpreter := map[string]string{".rb": "ruby", ".mjs": "node", ".cjs": "node", ".php": "php", ".pl": "perl", ".lua": "lua", ".sh": "sh"}[extension]
	words := strings.Join(args, " ")
	switch info, err := os.Stat(args[0]); {
	case interpreter != "":
		words = interpreter + " " + words
	case err == nil && (info.Mode()&0o111 != 0 || extension == ".exe") && filepath.Base(args[0]) == args[0]:
		words = "./" + words
	case err == nil && info.Mode()&0o111 == 0 && extension != ".exe", err != nil && extension != "" && len(args) == 1:
		return fmt.Sprintf("build it yourself, and give the command that runs it after --, as in: %s -- ./main", check)
	}
	return fmt.Sprintf("give its command after --, as in: %s -- %s", check, words)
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
		if l.command != "" && strings.HasPrefix(filepath.Base(args[0]), l.command) {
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
