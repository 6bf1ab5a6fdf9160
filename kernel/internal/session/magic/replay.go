package magic

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
)

// replayFile is the magic %replay. A run that ends badly does not fail the cell, so that a
// notebook can show how it came to.
func replayFile(ctx context.Context, c call) error {
	files, limit, err := c.parseReplay()
	if err != nil {
		return err
	}
	language, ok := solution.LanguageOf(files[0])
	if !ok {
		return c.errorf("%%replay cannot build %s: it takes %s", files[0], solution.Extensions())
	}
	source := solution.Source{Name: filepath.Base(files[0]), Line: 1}
	if source.Text, err = c.readSolution(files[0]); err != nil {
		return err
	}
	var input string
	if len(files) > 1 {
		if input, err = c.readFile(files[1]); err != nil {
			return err
		}
	} else if given := c.supervisor.NextStdin(); given != nil {
		input = *given
		c.supervisor.SetNextStdin(nil)
	}

	run, err := whileOpen(ctx, c, func(ctx context.Context) (solution.Replay, error) {
		return c.runForReplay(ctx, language, source, input, limit)
	})
	if err != nil {
		return err
	}
	options := c.cell.Display
	options.Warn = c.out.Warn
	bundle, err := charts.NewFilm().Add(run.Steps).In(string(c.supervisor.Options().Lang)).Display(options)
	if err != nil {
		return c.errorf("%v", err)
	}
	if run.Stdout != "" {
		c.print(strings.TrimSuffix(run.Stdout, "\n") + "\n")
	}
	c.out.Emit(display.Data{Bundle: bundle})
	if run.Failure != "" {
		c.out.Emit(display.Stream{Stderr: true, Text: run.Failure + "\n"})
	}
	return nil
}

// parseReplay returns the program's file, and the input's if there is one.
func (c call) parseReplay() (files []string, limit time.Duration, err error) {
	limit = solution.ReplayLimit
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("time-limit", "", func(text string) (err error) {
		limit, err = solution.ParseLimit(text)
		return err
	})
	if err := flags.Parse(c.args); err != nil {
		return nil, 0, c.errorf("%v (the only option is --time-limit)", err)
	}
	words, wanted := flags.Args(), 1
	for _, word := range words {
		if files = append(files, strings.Split(word, "<")...); strings.Contains(word, "<") {
			wanted = 2
		}
	}
	if files = slices.DeleteFunc(files, func(name string) bool { return name == "" }); len(files) < wanted || len(files) > 2 {
		return nil, 0, c.errorf("%%replay takes a program's file, and then < and its input, as in %%replay main.cpp < 1.in")
	}
	return files, limit, nil
}

// runForReplay interprets Go, in a worker of its own, if the go command is not on PATH.
func (c call) runForReplay(ctx context.Context, language *solution.Language, source solution.Source, input string, limit time.Duration) (solution.Replay, error) {
	lang := c.supervisor.Options().Lang
	program, err := solution.New(language, source, limit)
	if err == nil {
		return program.Replay(ctx, input, lang)
	}
	if language != solution.Go {
		return solution.Replay{}, err
	}
	sup, err := supervisor.New(c.supervisor.Options())
	if err != nil {
		return solution.Replay{}, err
	}
	defer sup.Close()
	return solution.RunForReplay(ctx, Interpret(sup, source, limit), source.Name, input, lang)
}
