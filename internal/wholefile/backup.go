package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// WriteWithBackup is like [Write], but loses nothing that a person wrote. Unless
// the file is the unchanged result of an earlier WriteWithBackup, its content
// is first copied to NAME.bak, or to NAME.2.bak and so on if that is taken. The
// name of that copy is returned, or "" if none was needed.
func WriteWithBackup(name string, data []byte) (backup string, err error) {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return "", Write(name, data)
	}
	if err == nil && info.Size() > 0 {
		old, err := digestOfFile(name)
		if err != nil {
			return "", cannotBackUp(name, err)
		}
		switch {
		case isRecorded(name, old):
		case old == digestOf(data):
			return "", nil // left unrecorded, since it is still a person's file
		default:
			if backup, err = backUp(name, info, old); err != nil {
				return "", cannotBackUp(name, err)
			}
		}
	}
	if err := Write(name, data); err != nil {
		return backup, err
	}
	record(name, digestOf(data))
	return backup, nil
}

// IsTaken reports whether writing data to the named file would displace
// anything but the unchanged result of an earlier [WriteWithBackup].
func IsTaken(name string, data []byte) bool {
	if _, err := os.Lstat(name); err != nil {
		return false
	}
	old, err := digestOfFile(name)
	return err != nil || old != digestOf(data) && !isRecorded(name, old)
}

// backUp copies a file to its first free backup name, unless it meets a backup
// with the same content on the way.
func backUp(name string, info fs.FileInfo, content digest) (string, error) {
	original, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer original.Close()

	backup := name + ".bak"
	for n := 2; ; n++ {
		if err := create(backup, original, info); !errors.Is(err, fs.ErrExist) {
			return backup, err
		}
		if holdsCopy(backup, content) {
			return backup, nil
		}
		backup = fmt.Sprintf("%s.%d.bak", name, n)
	}
}

// holdsCopy reports whether a backup has the content. A symbolic link does not
// count, since it may lead to the very file that is about to be replaced.
func holdsCopy(backup string, content digest) bool {
	if info, err := os.Lstat(backup); err != nil || !info.Mode().IsRegular() {
		return false
	}
	kept, err := digestOfFile(backup)
	return err == nil && kept == content
}

func cannotBackUp(name string, err error) error {
	return fmt.Errorf("cannot keep a backup of %s, so it is left as it is: %w", name, withoutPath(err))
}
