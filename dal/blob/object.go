package blob

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/minio/minio-go/v7"
)

// object reads straight from the bucket's response. minio-go's own passes each read through a
// goroutine, and holds back what has arrived until the buffer is full.
type object struct {
	ctx          context.Context
	bucket       *bucket
	name         string
	size, offset int64
	body         io.ReadCloser
}

func (o *object) Read(p []byte) (int, error) {
	if o.offset >= o.size {
		return 0, io.EOF
	}
	if o.body == nil {
		var options minio.GetObjectOptions
		if o.offset > 0 {
			options.Set("Range", fmt.Sprintf("bytes=%d-", o.offset))
		}
		body, _, _, err := minio.Core{Client: o.bucket.client}.GetObject(o.ctx, o.bucket.bucket, o.name, options)
		if err != nil {
			return 0, err
		}
		o.body = body
	}
	n, err := o.body.Read(p)
	o.offset += int64(n)
	return n, err
}

func (o *object) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += o.offset
	case io.SeekEnd:
		offset += o.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of a blob")
	}
	o.offset = offset
	return offset, o.Close()
}

func (o *object) Close() error {
	body := o.body
	if o.body = nil; body == nil {
		return nil
	}
	return body.Close()
}
