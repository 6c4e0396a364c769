package output

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Claims holds the paths that a run will write, to find those that collide with
// each other or with an input before anything is touched. The zero value is empty.
// Spare may be called concurrently once all are made.
type Claims struct {
	paths    resolver
	files    map[string]string // From a resolved path to its owner's description.
	patterns map[string][]patternClaim
	folders  map[string]string // Those that the claimed paths lie in, at any depth.
}

type patternClaim struct {
	Pattern
	owner string
	// samples has a name of each length that a frame's can have.
	samples []string
}

// fold gives one form to names that the usual file systems of a platform do not tell apart.
func fold(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(name)
	}
	return name
}

// File claims one path. The owner describes it in messages.
func (c *Claims) File(path, owner string) error {
	if path == os.DevNull {
		return nil
	}
	if path == Stdout {
		path = "/dev/stdout" // Where it exists, it leads to the file that the shell opened.
	}
	key := fold(c.paths.resolve(path))
	if other, taken := c.ownerOf(key); taken {
		return collision(other, owner)
	}
	if other, taken := c.folders[key]; taken {
		return collision(other, owner)
	}
	if c.files == nil {
		c.files = map[string]string{}
	}
	c.files[key] = owner
	return c.claimFolders(filepath.Dir(key), owner)
}

// claimFolders records that a folder and those above it cannot be files.
func (c *Claims) claimFolders(folder, owner string) error {
	if c.folders == nil {
		c.folders = map[string]string{}
	}
	for ; c.folders[folder] == ""; folder = filepath.Dir(folder) {
		if other, taken := c.files[folder]; taken {
			return collision(other, owner)
		}
		c.folders[folder] = owner
	}
	return nil
}

// Sequence claims every name that matches a pattern.
func (c *Claims) Sequence(pattern *Pattern, owner string) error {
	folder := fold(Resolve(pattern.Folder + "."))
	claim := patternClaim{Pattern: Pattern{Prefix: fold(pattern.Prefix), Suffix: fold(pattern.Suffix), Digits: pattern.Digits}, owner: owner}
	for number := 1; number <= 1e7; number *= 10 {
		claim.samples = append(claim.samples, claim.Name(number))
	}
	for _, other := range c.patterns[folder] {
		for i := range claim.samples {
			if claim.matches(other.samples[i]) || other.matches(claim.samples[i]) {
				return collision(other.owner, owner)
			}
		}
	}
	for key, other := range c.files {
		if claim.matches(filepath.Base(key)) && filepath.Dir(key) == folder {
			return collision(other, owner)
		}
	}
	if c.patterns == nil {
		c.patterns = map[string][]patternClaim{}
	}
	c.patterns[folder] = append(c.patterns[folder], claim)
	return c.claimFolders(folder, owner)
}

// Spare fails if an input is among the claimed paths.
func (c *Claims) Spare(input string) error {
	if owner, taken := c.ownerOf(fold(c.paths.resolve(input))); taken {
		return fmt.Errorf("%s would replace %s, which is an input of this run; choose another name", owner, input)
	}
	return nil
}

func (c *Claims) ownerOf(key string) (owner string, taken bool) {
	for _, claim := range c.patterns[filepath.Dir(key)] {
		if claim.matches(filepath.Base(key)) {
			return claim.owner, true
		}
	}
	owner, taken = c.files[key]
	return owner, taken
}

func (p *Pattern) matches(name string) bool {
	_, ok := p.Number(name)
	return ok
}

func collision(first, second string) error {
	return fmt.Errorf("%s and %s would write to the same place; give each its own name", first, second)
}
