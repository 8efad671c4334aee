package casefile

import (
	"archive/zip"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

// readZip never unpacks the archive: it stays open, and its cases are streamed.
func readZip(file string) (*Set, error) {
	_, files, err := openZip(file)
	if err != nil {
		return nil, err
	}
	return files.set(file, anyName)
}

// openZip refuses an archive that is past the limits, or that has a name outside itself.
func openZip(file string) (*zip.ReadCloser, listing, error) {
	if _, err := disk.Measure(file, 4*MaxUnzipped); err != nil {
		return nil, listing{}, err
	}
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, listing{}, disk.Explain(file, err)
	}
	files, err := inZip(file, archive.File)
	if err != nil {
		return nil, listing{}, errors.Join(err, archive.Close())
	}
	return archive, files, nil
}

func entryName(entry *zip.File) string {
	return strings.ReplaceAll(string(text.Decode([]byte(entry.Name))), `\`, "/")
}

func inZip(file string, entries []*zip.File) (listing, error) {
	var names []string
	var unzipped uint64
	byName := map[string]*zip.File{}
	for _, entry := range entries {
		name := entryName(entry)
		if !filepath.IsLocal(name) {
			err := fmt.Errorf("%s: the entry %q points outside the archive", disk.Short(file), name)
			return listing{}, hint.Add(err, "pack the cases again, with plain relative names")
		}
		// The library refuses to yield more than an entry declares. The cap keeps the sum from wrapping.
		unzipped += min(entry.UncompressedSize64, uint64(MaxUnzipped)+1)
		if unzipped > uint64(MaxUnzipped) || len(names) == MaxEntries {
			err := fmt.Errorf("%s: expands past the limit of %v or %s files", disk.Short(file), MaxUnzipped, text.Number(MaxEntries))
			return listing{}, hint.Add(err, "if you trust it, unpack it yourself and name the folder")
		}
		if !entry.Mode().IsDir() {
			name = path.Clean(name)
			names = append(names, name)
			byName[name] = entry
		}
	}
	open := func(name string) (blob.Blob, error) {
		entry := byName[name]
		if !entry.Mode().IsRegular() {
			return blob.Blob{}, hint.Add(fmt.Errorf("%s: %s is a link", disk.Short(file), name), "unpack the archive, and name the folder")
		}
		return blob.Stream(int64(entry.UncompressedSize64), entry.Open), nil
	}
	return newListing(file, names, open), nil
}
