package worker

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/hook"
)

// followPackageFiles has the files that imported packages use count as the next cell's, if that has
// a report. The function that it returns ends this, and completes the report.
func followPackageFiles(machine *eval.Machine, c eval.Cell) (end func(*eval.Report)) {
	if c.Tracking != eval.TrackAll {
		hook.WatchFiles(nil)
		return func(*eval.Report) {}
	}
	var mu sync.Mutex
	fixed := record.Set{}
	here, _ := os.Getwd() // Without one, every absolute path is outside it.
	early := hook.WatchFiles(func(f hook.FileUse) {
		machine.ReportFile(f.Name, useOf(f))
		if inside, _ := filepath.Rel(here, f.Name); filepath.IsAbs(f.Name) && !filepath.IsLocal(inside) && useOf(f).Reads() {
			mu.Lock()
			defer mu.Unlock()
			fixed.Add(filepath.Clean(f.Name))
		}
	})
	return func(report *eval.Report) {
		hook.WatchFiles(nil)
		mu.Lock()
		defer mu.Unlock()
		for _, f := range early {
			if report.UsedPackages && useOf(f).Reads() {
				fixed.Add(f.Name)
			}
		}
		report.FixedFiles = fixed.Sorted()
	}
}

func useOf(f hook.FileUse) shim.FileUse {
	if f.HasFlags {
		return shim.UseOfFlags(f.Flags)
	}
	return shim.FileUse(f.Use)
}
