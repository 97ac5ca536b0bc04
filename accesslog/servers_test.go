package accesslog_test

// The truth of a log is what was sent to its server. The logs in testdata are such
// servers' own. With -servers, new ones are made on loopback, by Debian's nginx-light,
// apache2-bin, haproxy and caddy; with -update too, they replace those.

import (
	"flag"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	runsServers = flag.Bool("servers", false, "run real web servers on loopback")
	updatesLogs = flag.Bool("update", false, "with -servers, keep their logs")
)

var sentTargets = []string{
	"/", "/a?x=1&y=2", "/doc%2541", "/a%20b?q=c%20d", "/50%25-off", "/my-page?q=a-b", "/C%23/a.pdf", `/q?a="b"\c`, "/a|b?c=d|e", "/x?a[0]=1",
}

// serverLog is one that a server writes.
type serverLog struct {
	name, format string
	// origin stands before each target.
	origin string
}

const (
	origin        = "http://a.example"
	nginxDecoded  = `$remote_addr $host $uri$is_args$args $server_protocol $status`
	nginxHyphens  = `$time_local-$request_uri-$server_protocol`
	nginxProxied  = `$http_x_forwarded_proto://$host$request_uri|$status`
	apacheDecoded = `%{%c}t %V "%m %U%q %H" %>s`
)

// In a config and a command, DIR stands for a folder of its own, and ADDRESS for where it listens.
var servers = []struct {
	command, config string
	logs            []serverLog
}{
	{
		command: "nginx -e stderr -c DIR/config",
		config: `daemon off; master_process off; pid DIR/pid; events {}
			http {
				log_format decoded '` + nginxDecoded + `';
				log_format hyphens '` + nginxHyphens + `';
				log_format proxied '` + nginxProxied + `';
				access_log DIR/nginx-combined.log combined;
				access_log DIR/nginx-decoded.log decoded;
				access_log DIR/nginx-hyphens.log hyphens;
				access_log DIR/nginx-proxied.log proxied;
				server { listen ADDRESS; return 204; }
			}`,
		logs: []serverLog{
			{"nginx-combined", "combined", ""},
			{"nginx-decoded", nginxDecoded, origin},
			{"nginx-hyphens", nginxHyphens, ""},
			{"nginx-proxied", nginxProxied, "https://a.example"},
		},
	},
	{
		command: "apache2 -X -f DIR/config",
		config: `LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
			LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
			ServerName a.example
			Listen ADDRESS
			User nobody
			PidFile DIR/pid
			ErrorLog DIR/errors
			CustomLog DIR/apache-vhost.log "%v:%p %h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\""
			CustomLog DIR/apache-decoded.log '` + apacheDecoded + "'\n",
		logs: []serverLog{{"apache-vhost", "vhost_combined", origin}, {"apache-decoded", apacheDecoded, origin}},
	},
	{
		command: "haproxy -db -f DIR/config",
		config: `frontend in
			mode http
			bind ADDRESS
			timeout client 5s
			log stdout format raw local0
			option httplog
			option dontlognull
			capture request header Host len 40
			http-request return status 204` + "\n",
		logs: []serverLog{{"stdout", "haproxy", ""}},
	},
	{
		command: "caddy run --config DIR/config",
		config: `{"admin": {"disabled": true, "config": {"persist": false}},
			"logging": {"logs": {"access": {"writer": {"output": "file", "filename": "DIR/caddy.log"}, "include": ["http.log.access"]}}},
			"apps": {"http": {"servers": {"a": {"listen": ["ADDRESS"], "automatic_https": {"disable": true}, "logs": {}}}}}}`,
		logs: []serverLog{{"caddy", "caddy", origin}},
	},
}

func TestLogsOfRealServers(t *testing.T) {
	for _, server := range servers {
		dir := t.TempDir()
		if *runsServers {
			sendTargets(t, dir, server.command, server.config)
		}
		for _, log := range server.logs {
			kept := filepath.Join("testdata", strings.Replace(log.name, "stdout", log.format, 1)+".log")
			path := kept
			if *runsServers {
				path = filepath.Join(dir, log.name+".log")
			}
			written, err := os.ReadFile(path)
			if err == nil && *runsServers && *updatesLogs {
				err = os.WriteFile(kept, written, 0o600)
			}
			check(t, err)
			var want []string
			for _, target := range sentTargets {
				want = append(want, log.origin+target)
			}
			if got := values(t, log.format, "", string(written)); !slices.Equal(got, want) {
				t.Errorf("%s:\ngot  %q\nwant %q", kept, got, want)
			}
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sendTargets runs a server for as long as that takes.
func sendTargets(t *testing.T, dir, command, config string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	address := listener.Addr().String()
	check(t, listener.Close())
	fillIn := strings.NewReplacer("DIR", dir, "ADDRESS", address)
	check(t, os.WriteFile(filepath.Join(dir, "config"), []byte(fillIn.Replace(config)), 0o600))
	stdout, err := os.Create(filepath.Join(dir, "stdout.log"))
	check(t, err)
	args := strings.Fields(fillIn.Replace(command))
	server := exec.CommandContext(t.Context(), args[0], args[1:]...)
	server.Env = []string{"HOME=" + dir}
	server.Stdout = stdout
	server.Stderr = t.Output()
	check(t, server.Start())
	for _, target := range sentTargets {
		send(t, address, target)
	}
	time.Sleep(200 * time.Millisecond) // a line is logged after its answer
	check(t, server.Process.Signal(syscall.SIGTERM))
	_ = server.Wait() // some end by the signal
	check(t, stdout.Close())
}

// send writes the request itself, as net/http would mend its target.
func send(t *testing.T, address, target string) {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
	for tries := 0; err != nil && tries < 100; tries++ {
		time.Sleep(50 * time.Millisecond)
		conn, err = new(net.Dialer).DialContext(t.Context(), "tcp", address)
	}
	check(t, err)
	check(t, conn.SetDeadline(time.Now().Add(5*time.Second)))
	_, err = io.WriteString(conn, "GET "+target+" HTTP/1.1\r\nHost: a.example\r\nUser-Agent: a \"b\"\r\nX-Forwarded-Proto: https\r\nConnection: close\r\n\r\n")
	check(t, err)
	_, err = io.Copy(io.Discard, conn)
	check(t, err)
	check(t, conn.Close())
}
