package export

import (
	"context"

	"tumble/internal/output"
)

// commit puts every part in place, with the files that go beside them.
func (p *plan) commit(ctx context.Context, batch *output.Batch, parts []*part) error {
	var deliveries []output.Delivery
	for _, part := range parts {
		if part.sequence != nil {
			deliveries = append(deliveries, part.sequence)
			continue
		}
		deliveries = append(deliveries, part.file)
		if path := part.Output.sheetData(); path != "" {
			file, err := batch.CreateWith(path, part.sheetJSON())
			if err != nil {
				return err
			}
			defer file.Discard()
			deliveries = append(deliveries, file)
		}
	}
	if p.job.Manifest != "" {
		file, err := batch.Create(p.job.Manifest)
		if err != nil {
			return err
		}
		defer file.Discard()
		if err := writeManifest(file, p.job.Manifest, parts); err != nil {
			return err
		}
		deliveries = append(deliveries, file)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err := batch.Commit(deliveries...)
	for _, part := range parts {
		p.noteForeignFiles(part)
	}
	return err
}

func (p *plan) noteForeignFiles(part *part) {
	if part.sequence == nil {
		return
	}
	switch foreign := part.sequence.Foreign(); len(foreign) {
	case 0:
	case 1:
		p.notef("kept %s: it matches %s, but is not a frame as tumble wrote it", foreign[0], part.Output)
	default:
		p.notef("kept %d files from %s to %s: they match %s, but are not frames as tumble wrote them",
			len(foreign), foreign[0], foreign[len(foreign)-1], part.Output)
	}
}
