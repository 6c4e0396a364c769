// Package picture reads picture files as people have them and hands out parts
// of them upright, shrunk and in sRGB.
//
// Libraries decode the pixels. The containers are walked here, because limits
// must hold before a decoder allocates, and because the libraries' own readers
// of metadata refuse a good picture for a damaged tag.
package picture

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A File is a picture that is known to be within the limits, not yet decoded.
type File struct {
	// Width and Height are those of the upright picture, or of one tile of a strip.
	Width, Height int
	// Paths lists the files read: the picture, then its .mcmeta if it has one.
	Paths []string

	format   *format
	header   header
	strip    *strip
	contents [][]byte // Of each path.
}

// Open reads the file and checks its header. Its errors, and those of Decode,
// start with the path of the file at fault.
func Open(path string) (*File, error) {
	f, err := openPicture(path, maxFileBytes)
	if err == nil {
		err = checkLimits(f.header.size, f.header.frames())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := f.readStrip(path + stripSuffix); err != nil {
		return nil, fmt.Errorf("%s: %w", path+stripSuffix, err)
	}
	return f, nil
}

func openPicture(path string, maxBytes int64) (*File, error) {
	data, err := readFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	return newFile(path, data)
}

// newFile checks the limits on a single frame.
func newFile(path string, data []byte) (*File, error) {
	format, err := identify(data)
	if err != nil {
		return nil, err
	}
	f := &File{Paths: []string{path}, format: format, contents: [][]byte{data}}
	err = format.attempt(func() (err error) {
		f.header, err = format.inspect(data)
		return err
	})
	if err != nil {
		return nil, err
	}
	size := f.header.orientation.Size(f.header.size)
	f.Width, f.Height = size.X, size.Y
	return f, checkLimits(size, 1)
}

// Digest returns a hash of everything that was read.
func (f *File) Digest() [sha256.Size]byte {
	var digests []byte
	for _, data := range f.contents {
		digest := sha256.Sum256(data)
		digests = append(digests, digest[:]...)
	}
	return sha256.Sum256(digests)
}

func (f *File) nextFrame(p *player) (frame source, seconds float64, err error) {
	err = f.format.attempt(func() (err error) {
		frame, seconds, err = p.next()
		return err
	})
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", f.Paths[0], err)
	}
	return frame, seconds, nil
}

// IsPicture reports whether the file's content is that of a picture, in a
// format that Open either reads or can name.
func IsPicture(path string) bool {
	file, _, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, signatureBytes)
	n, _ := io.ReadFull(file, start) // A short or unreadable file matches nothing.
	return findFormat(start[:n]) != nil || foreignFormat(start[:n]) != ""
}

func readFile(path string, limit int64) ([]byte, error) {
	file, size, err := openRegular(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	if size > limit {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB; save a smaller copy", limit/1e6)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, withoutPath(err)
}

// openRegular looks before it opens, since opening a pipe can wait for ever.
func openRegular(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("this is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("this is a pipe or a device; save the picture to a file first")
	}
	file, err = os.Open(path)
	return file, info.Size(), err
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
