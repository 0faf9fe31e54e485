package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// lab is what the contenders of one run share, and all that must be cleared away after it.
type lab struct {
	mysql        *sql.DB
	mysqlConfig  *mysql.Config
	mysqlPort    string
	mysqlVersion string
	mysqlProcess process
	folder       string
	prefix       string

	servers   []*server
	databases []string
}

func openLab(ctx context.Context, s settings) (*lab, error) {
	location, err := url.Parse(s.MySQL)
	if err != nil {
		return nil, err
	}
	config := mysqlConfigOf(location)
	l := &lab{mysqlConfig: config, mysqlPort: location.Port(), prefix: s.Prefix}
	if l.mysql, err = sql.Open("mysql", config.FormatDSN()); err != nil {
		return nil, err
	}
	if err = l.inspectMySQL(ctx); err == nil {
		l.folder, err = os.MkdirTemp("", "countersign-bench")
	}
	if err != nil {
		return nil, errors.Join(err, l.mysql.Close())
	}
	return l, nil
}

func mysqlConfigOf(location *url.URL) *mysql.Config {
	config := mysql.NewConfig()
	config.Addr, config.User = location.Host, location.User.Username()
	config.Passwd, _ = location.User.Password()
	return config
}

func (l *lab) inspectMySQL(ctx context.Context) error {
	const query = "SELECT @@version, @@pid_file, @@innodb_flush_log_at_trx_commit = 1 AND @@log_bin AND @@sync_binlog = 1"
	var pidFile string
	var durable bool
	if err := l.mysql.QueryRowContext(ctx, query).Scan(&l.mysqlVersion, &pidFile, &durable); err != nil {
		return fmt.Errorf("reach MySQL: %w", err)
	}
	if !durable {
		return errors.New("MySQL must sync every commit: it needs innodb_flush_log_at_trx_commit=1, log_bin and sync_binlog=1")
	}
	// The file is out of reach for a server on another machine, whose CPU time then goes unreported.
	text, _ := os.ReadFile(pidFile)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	l.mysqlProcess = process(pid)
	return nil
}

func (l *lab) databaseName(contender string) string { return l.prefix + contender }

// freshDatabase creates the contender's database, which must not exist, and returns its name.
func (l *lab) freshDatabase(ctx context.Context, contender string) (string, error) {
	name := l.databaseName(contender)
	if _, err := l.mysql.ExecContext(ctx, "CREATE DATABASE "+name); err != nil {
		return "", err
	}
	l.databases = append(l.databases, name)
	return name, nil
}

// launch starts a server that runs until the lab closes.
func (l *lab) launch(ctx context.Context, s *server) error {
	l.servers = append(l.servers, s)
	_, err := s.relaunch(ctx)
	return err
}

func (l *lab) stopServers() {
	for _, s := range l.servers {
		s.stop()
	}
}

func (l *lab) close() error {
	l.stopServers()
	var errs []error
	for _, name := range l.databases {
		_, err := l.mysql.Exec("DROP DATABASE " + name)
		errs = append(errs, err)
	}
	return errors.Join(append(errs, l.mysql.Close(), os.RemoveAll(l.folder))...)
}
