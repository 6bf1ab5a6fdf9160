//go:build sharkbook_without_raster

package scene

import (
	"errors"
	"time"
)

var errNoRaster = errors.New("PNG and GIF were left out of this page, whose notebook saves no picture")

type paintable any

// A Rasterizer can draw nothing in this build.
type Rasterizer struct{}

// Close does nothing.
func (*Rasterizer) Close() {}

// Shortfall returns nil.
func (*Rasterizer) Shortfall() error { return nil }

// PNG always fails.
func (*Rasterizer) PNG(*Scene) ([]byte, error) { return nil, errNoRaster }

// GIF always fails.
func (*Rasterizer) GIF([]*Scene, time.Duration) ([]byte, error) { return nil, errNoRaster }

// FrameSize always fails.
func (*Rasterizer) FrameSize(_, _ *Scene) (int, error) { return 0, errNoRaster }
