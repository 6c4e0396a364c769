package output

import (
	"bytes"
	"crypto/sha256"
	"os"
	"strings"
	"testing"
)

func TestFileAppearsOnlyWhenCommitted(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.gif", "earlier")
	batch := newBatch(t)
	file, err := batch.CreateWith("a.gif", bytes.Repeat([]byte("x"), 3*bufferSize))
	must(t, err)
	wantContent(t, "a.gif", "earlier")
	must(t, batch.Commit(file))
	batch.Close()
	wantContent(t, "a.gif", strings.Repeat("x", 3*bufferSize))
	wantNames(t, ".", "a.gif")
}

func TestClosingEarlyLeavesNoFilesOrNewFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.gif", "earlier")
	batch := newBatch(t)
	first, err := batch.CreateWith("a.gif", []byte("half"))
	must(t, err)
	_, err = batch.CreateWith("new/folders/b.gif", []byte("half"))
	must(t, err)
	batch.Close()
	if batch.Commit(first) == nil || batch.WriteFile("late.gif", nil) == nil {
		t.Error("a closed batch still delivers")
	}
	wantContent(t, "a.gif", "earlier")
	wantNames(t, ".", "a.gif")
}

func TestNextRunClearsAwayAKilledOneButNotALiveOne(t *testing.T) {
	t.Chdir(t.TempDir())
	live, killed, next := newBatch(t), newBatch(t), newBatch(t)
	slow, err := live.CreateWith("slow.gif", []byte("slow"))
	must(t, err)
	_, err = killed.CreateWith("a.gif", []byte("half"))
	must(t, err)
	kill(killed)
	must(t, next.WriteFile("a.gif", []byte("whole")))
	next.Close()
	must(t, live.Commit(slow))
	live.Close()
	wantContent(t, "slow.gif", "slow")
	wantNames(t, ".", "a.gif", "slow.gif")
}

func TestManyFoldersDoNotKeepManyWorkspaces(t *testing.T) {
	t.Chdir(t.TempDir())
	batch := newBatch(t)
	for i := range 3 * readyFolders {
		must(t, batch.WriteFile(strings.Repeat("f", i+1)+"/a.gif", []byte("a")))
	}
	if len(batch.workspaces) > readyFolders {
		t.Errorf("%d workspaces are open", len(batch.workspaces))
	}
	wantNames(t, "f", "a.gif")
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "plain", "a file")
	must(t, os.Mkdir("folder.gif", 0o777))
	for _, path := range []string{"plain/a.gif", "folder.gif"} {
		_, err := newBatch(t).Create(path)
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tumble") {
			t.Errorf("creating %s: %v", path, err)
		}
	}
	wantContent(t, "plain", "a file")
}

func TestStreamGetsAPatchedHeaderAndATrueHash(t *testing.T) {
	want := sha256.Sum256([]byte("HEAD body"))
	for _, seekable := range []bool{false, true} {
		var stdout bytes.Buffer
		batch := NewBatch(&stdout, "")
		defer batch.Close()
		file, err := batch.create(Stdout, seekable)
		must(t, err)
		file.Hash()
		_, err = file.Write([]byte(map[bool]string{false: "HEAD body", true: "???? body"}[seekable]))
		must(t, err)
		if seekable {
			must(t, file.Patch([]byte("HEAD")))
		}
		sum, err := file.Sum()
		must(t, err)
		must(t, batch.Commit(file))
		if stdout.String() != "HEAD body" || !bytes.Equal(sum, want[:]) {
			t.Errorf("seekable %v: got %q with hash %x", seekable, &stdout, sum)
		}
	}
}
