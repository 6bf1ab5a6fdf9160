package shim

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// slogAdapters give cells a default logger of their own. Their values need no
// adapter: see dyn.Box.LogValue.
func (s *Set) slogAdapters() adapterTable {
	t := adapterTable{
		"log/slog.Default":    func() *slog.Logger { return s.structured.Load() },
		"log/slog.SetDefault": s.setDefaultSlog,
		"log/slog.With":       func(args ...any) *slog.Logger { return s.structured.Load().With(args...) },
		"log/slog.Log": func(ctx context.Context, level slog.Level, message string, args ...any) {
			s.structured.Load().Log(ctx, level, message, args...)
		},
		"log/slog.LogAttrs": func(ctx context.Context, level slog.Level, message string, attrs ...slog.Attr) {
			s.structured.Load().LogAttrs(ctx, level, message, attrs...)
		},
		"log/slog.SetLogLoggerLevel": func(level slog.Level) slog.Level {
			defer s.logLevel.Set(level)
			return s.logLevel.Level()
		},
		"log/slog.NewTextHandler": func(w io.Writer, options *slog.HandlerOptions) *slog.TextHandler {
			return slog.NewTextHandler(w, withoutSource(options))
		},
		"log/slog.NewJSONHandler": func(w io.Writer, options *slog.HandlerOptions) *slog.JSONHandler {
			return slog.NewJSONHandler(w, withoutSource(options))
		},
		"(log/slog.Value).Any": func(v slog.Value) any { return dyn.Unlogged(v.Any()) },
	}
	for name, level := range map[string]slog.Level{"Debug": slog.LevelDebug, "Info": slog.LevelInfo, "Warn": slog.LevelWarn, "Error": slog.LevelError} {
		emit := func(ctx context.Context, message string, args ...any) {
			s.structured.Load().Log(ctx, level, message, args...)
		}
		t["log/slog."+name+"Context"] = emit
		t["log/slog."+name] = func(message string, args ...any) { emit(context.Background(), message, args...) }
	}
	return t
}

func withoutSource(options *slog.HandlerOptions) *slog.HandlerOptions {
	if options != nil && options.AddSource {
		panic(unsupported("slog's AddSource, which would name the interpreter's files; leave it out"))
	}
	return options
}

func (s *Set) resetSlog() {
	s.logLevel.Set(slog.LevelInfo)
	s.structured.Store(slog.New(defaultHandler{slog.NewTextHandler(logLineWriter{s}, &slog.HandlerOptions{Level: &s.logLevel})}))
}

// setDefaultSlog is slog.SetDefault, which also sends package log's output to l.
func (s *Set) setDefaultSlog(l *slog.Logger) {
	s.structured.Store(l)
	if _, writesToLog := l.Handler().(defaultHandler); !writesToLog {
		s.logger.SetOutput(slog.NewLogLogger(l.Handler(), s.logLevel.Level()).Writer())
		s.logger.SetFlags(0)
	}
}

// A defaultHandler is a handler that writes to the cell's default log.Logger.
type defaultHandler struct{ slog.Handler }

func (h defaultHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return defaultHandler{h.Handler.WithAttrs(attrs)}
}

func (h defaultHandler) WithGroup(name string) slog.Handler {
	return defaultHandler{h.Handler.WithGroup(name)}
}

// A logLineWriter takes a TextHandler's line, `time=T level=INFO msg="a b" n=1`,
// and logs it as slog's default handler would: `INFO a b n=1`.
type logLineWriter struct{ set *Set }

func (w logLineWriter) Write(line []byte) (int, error) {
	_, rest, _ := strings.Cut(string(line), "level=")
	level, rest, _ := strings.Cut(rest, " msg=")
	if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
		message, _ := strconv.Unquote(quoted)
		rest = message + rest[len(quoted):]
	}
	return len(line), w.set.logger.Output(0, level+" "+strings.TrimSuffix(rest, "\n"))
}
