//go:build !sharkbook_without_zones

package engine

import _ "time/tzdata" // A browser has no files of time zones for time.LoadLocation.
