package picture

import (
	"encoding/binary"
	"image"

	"tumble/internal/bitmap"
	"tumble/internal/geom"
)

// A smallJPEG decodes the JPEGs that cameras write, baseline YCbCr in one scan,
// straight to a half, a quarter or an eighth of their size. For a phone's
// photograph that takes under half the time of the library, which has no such
// mode. It leaves every other file, and every error, to the library.
type smallJPEG struct {
	size         image.Point
	components   [3]jpegComponent
	quantizers   [4][]byte
	codes        [2][4]*jpegCodes // For the means of blocks, and for their detail.
	restartEvery int
}

type jpegComponent struct {
	id, quantizer byte
	blocks        image.Point // In each unit that the scan interleaves.
	mean, detail  *jpegCodes
	// A block becomes so many samples. Waves holds what one step of each
	// coefficient adds to them, in the file's order.
	samples image.Point
	waves   [64]jpegBlock
	plane   bitmap.Plane
}

// A jpegBlock holds up to 16 samples with waveShift bits of fraction, two to a
// word so that one multiplication serves both.
type jpegBlock [8]int64

const (
	blockSide = 8
	waveShift = 14
)

// decodeSmallJPEG returns the picture with one sample for every pitch pixels
// (2, 4 or 8) each way, or nil.
func decodeSmallJPEG(data []byte, pitch int) source {
	var j smallJPEG
	for {
		marker, body, rest, err := nextJPEGSegment(data)
		if err != nil || !j.readSegment(marker, body) {
			return nil
		}
		if data = rest; marker == jpegScan {
			break
		}
	}
	luma := j.components[0].blocks
	units := image.Pt((j.size.X-1)/(blockSide*luma.X)+1, (j.size.Y-1)/(blockSide*luma.Y)+1)
	for i := range j.components {
		c := &j.components[i]
		c.prepare(j.quantizers[c.quantizer], luma, units, pitch)
	}
	if !j.scan(data, units) {
		return nil
	}
	c := &j.components
	return coarse{planar{[3]bitmap.Plane{c[0].plane, c[1].plane, c[2].plane}, fullRange}, j.size, pitch}
}

// readSegment reports whether the segment is one of such a JPEG's.
func (j *smallJPEG) readSegment(marker byte, body []byte) bool {
	switch marker {
	case jpegBaseline, jpegExtended:
		return j.readFrame(body)
	case jpegQuantizers:
		for ; len(body) > 64 && body[0] < 4; body = body[65:] {
			j.quantizers[body[0]] = body[1:65]
		}
		return len(body) == 0
	case jpegHuffman:
		for len(body) > 17 && body[0]&^0x13 == 0 {
			j.codes[body[0]>>4][body[0]&3], body = readJPEGCodes(body[1:17], body[17:])
		}
		return len(body) == 0
	case jpegRestartEvery:
		if len(body) == 2 {
			j.restartEvery = int(binary.BigEndian.Uint16(body))
		}
		return len(body) == 2
	case jpegAdobe:
		return len(body) < 12 || body[11] != 0 // Otherwise the planes are red, green and blue.
	case jpegScan:
		return j.readScan(body)
	}
	return marker >= jpegFirstMetadata
}

func (j *smallJPEG) readFrame(body []byte) bool {
	if len(body) != 15 || body[0] != 8 || body[6] == 'R' {
		return false
	}
	j.size = image.Pt(int(binary.BigEndian.Uint16(body[3:])), int(binary.BigEndian.Uint16(body[1:])))
	for i := range j.components {
		fields, most := body[6+3*i:], []int{2, 1, 1}[i]
		c := jpegComponent{id: fields[0], quantizer: fields[2], blocks: image.Pt(int(fields[1]>>4), int(fields[1]&15))}
		if c.quantizer > 3 || !c.blocks.In(image.Rect(1, 1, most+1, most+1)) {
			return false
		}
		j.components[i] = c
	}
	return true
}

func (j *smallJPEG) readScan(body []byte) bool {
	if len(body) != 10 || j.size.X == 0 || j.size.Y == 0 {
		return false
	}
	for i := range j.components {
		c, id, tables := &j.components[i], body[1+2*i], body[2+2*i]
		c.mean, c.detail = j.codes[0][tables>>4&3], j.codes[1][tables&3]
		if id != c.id || tables&^0x33 != 0 || c.mean == nil || c.detail == nil || j.quantizers[c.quantizer] == nil {
			return false
		}
	}
	return true
}

// prepare makes the plane and the waves. Each sample is the mean of the pixels
// that it stands for, and subsampled chroma keeps what detail it can.
func (c *jpegComponent) prepare(quantizer []byte, luma, units image.Point, pitch int) {
	spans := image.Pt(blockSide*luma.X/c.blocks.X, blockSide*luma.Y/c.blocks.Y)
	c.samples = image.Pt(min(spans.X/pitch, 4), min(spans.Y/pitch, 4))
	c.plane = bitmap.Plane{Stride: units.X * c.blocks.X * c.samples.X, Pitch: image.Pt(spans.X/c.samples.X, spans.Y/c.samples.Y)}
	c.plane.Samples = make([]byte, c.plane.Stride*units.Y*c.blocks.Y*c.samples.Y)

	across, down := meanCosines(c.samples.X), meanCosines(c.samples.Y)
	k := 0
	// The file orders coefficients in a zigzag, one diagonal at a time.
	for diagonal := range 2*blockSide - 1 {
		for step := max(0, diagonal-blockSide+1); step <= min(diagonal, blockSide-1); step++ {
			u, v := step, diagonal-step
			if diagonal%2 == 1 {
				u, v = v, u
			}
			for i := range c.samples.X * c.samples.Y {
				height := geom.Mul(geom.Mul(across[u][i%c.samples.X], down[v][i/c.samples.X]), float64(quantizer[k]))
				c.waves[k][i/2] += int64(geom.Mul(height, 1<<waveShift)) << (i % 2 * 32)
			}
			k++
		}
	}
}

// meanCosines returns the mean of each frequency's wave over each of so many parts of a block.
func meanCosines(parts int) (means [blockSide][4]float64) {
	for frequency := range means {
		for x := range blockSide {
			degrees := float64((2*x+1)*frequency) * 180 / (2 * blockSide)
			if frequency == 0 {
				degrees = 45 // The flat wave's weight is 1/√2.
			}
			_, cos := geom.SinCos(degrees)
			means[frequency][x*parts/blockSide] += geom.Mul(cos, float64(parts)/(2*blockSide))
		}
	}
	return means
}

// coarse has one sample for several pixels.
type coarse struct {
	planar
	size  image.Point
	pitch int
}

// cut leaves out the samples that straddle the rectangle's border, which would
// bring in a neighbouring cell of an atlas.
func (s coarse) cut(rect image.Rectangle, size image.Point) *image.RGBA {
	inward := func(low, high, end int) (int, int) {
		from, to := (low+s.pitch-1)/s.pitch*s.pitch, high
		if high < end {
			to -= high % s.pitch
		}
		if from >= to {
			return low, high
		}
		return from, to
	}
	rect.Min.X, rect.Max.X = inward(rect.Min.X, rect.Max.X, s.size.X)
	rect.Min.Y, rect.Max.Y = inward(rect.Min.Y, rect.Max.Y, s.size.Y)
	return s.planar.cut(rect, size)
}
