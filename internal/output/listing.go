package output

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
)

// A listing gives the sorted names in a folder, which it reads once.
type listing func() ([]string, error)

// Existing returns, in order, the numbers of the files that match a pattern from
// before this run. Its sequences never share a name, so any number of them can
// share one look at their folder.
func (b *Batch) Existing(pattern *Pattern) ([]int, error) {
	names, err := b.listingOf(pattern.Folder + ".")()
	first, _ := slices.BinarySearch(names, pattern.Prefix)
	var numbers []int
	for _, name := range names[first:] {
		if !strings.HasPrefix(name, pattern.Prefix) {
			break
		}
		if number, ok := pattern.Number(name); ok {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

func (b *Batch) listingOf(folder string) listing {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.listings[folder] == nil {
		if len(b.listings) >= readyFolders {
			clear(b.listings)
		}
		b.listings[folder] = sync.OnceValues(func() ([]string, error) {
			entries, err := list(folder)
			names := make([]string, len(entries))
			for i, entry := range entries {
				names[i] = entry.Name()
			}
			slices.Sort(names)
			return names, err
		})
	}
	return b.listings[folder]
}

// list returns the entries of a folder without the cost of sorting them.
func list(folder string) ([]fs.DirEntry, error) {
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.ReadDir(0)
}
