package runner

// A report has no kernel, so the function of each display.Explore is run beforehand at every setting.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// settingsTime is how long all the settings of one panel may take, unless Options.Timeout is set.
const settingsTime = 30 * time.Second

var errSettingsSlow = errors.New("the settings take too long")

// addSettings gives the panels among the outputs of the cell that has just run their views
// of every setting. It fails only if the run cannot go on.
func (o Options) addSettings(ctx context.Context, session *kernel.Session, cellName string, outputs []document.Output) error {
	limit := settingsTime
	if o.Timeout > 0 {
		limit = o.Timeout
	}
	for i, output := range outputs {
		panel, ok := output.(document.Panel)
		if !ok || !slices.ContainsFunc(panel.First.Controls, func(c display.Control) bool { return c.Kind != display.KindText }) {
			continue
		}
		limited, cancel := context.WithTimeoutCause(ctx, limit, errSettingsSlow)
		views, err := session.ExploreAll(limited, panel.ID)
		cancel()
		if panel.Disabled = whyDisabled(err, limit); panel.Disabled != nil {
			o.warnf("%s: %s", cellName, panel.Disabled.In(i18n.English))
		} else if err != nil {
			return err
		}
		for _, v := range views {
			panel.Settings = append(panel.Settings, document.ViewOf(v))
		}
		if failed := slices.DeleteFunc(slices.Clone(views), func(v display.View) bool { return v.Failure == nil }); len(failed) > 0 {
			caption, _, _ := strings.Cut(display.Caption(failed[0].Controls), "\n")
			o.warnf("%s: the report shows an error at %d of %d settings, such as %s: %s", cellName, len(failed), len(views), caption, failed[0].Failure.Message)
		}
		outputs[i] = panel
	}
	return nil
}

// whyDisabled returns nil if the error is no reason to go on without the settings.
func whyDisabled(err error, limit time.Duration) i18n.Phrase {
	switch {
	case errors.Is(err, kernel.ErrTooManySettings):
		return i18n.Phrasef("These controls are disabled: they have more than the %d settings that a report can hold.", kernel.MaxSettings)
	case errors.Is(err, kernel.ErrSettingsTooLarge):
		return i18n.Phrasef("These controls are disabled: the outputs of all their settings take more than %d MiB.", kernel.MaxSettingsSize>>20)
	case errors.Is(err, errSettingsSlow):
		return i18n.Phrasef("These controls are disabled: running all their settings takes more than %g s.", limit.Seconds())
	case errors.Is(err, kernel.ErrCannotIsolate):
		return i18n.Phrasef("These controls are disabled: their variables cannot be put back between settings, since goroutines or too many closures use them.")
	case errors.Is(err, kernel.ErrPanelGone):
		return i18n.Phrasef("These controls are disabled: their cell has too many, or has reset the session.")
	}
	return nil
}

func (o Options) warnf(format string, args ...any) {
	if o.Display.Warn != nil {
		o.Display.Warn(fmt.Sprintf(format, args...))
	}
}
