package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/collector/pdata/plog/plogotlp"
	"golang.org/x/net/dns/dnsmessage"
	"google.golang.org/grpc"
	_ "google.golang.org/grpc/encoding/gzip" // the exporter's default
)

// store is what a backend has taken for good.
type store struct {
	sync.Mutex
	records          map[string]attributes
	repeats, secrets int
}

func (s *store) len() int {
	s.Lock()
	defer s.Unlock()
	return len(s.records)
}

// door is where one gateway reaches the store. It takes as many records as it has
// room for. Later requests are stuck: they get no answer, and are never stored.
type door struct {
	plogotlp.UnimplementedGRPCServer
	store        *store
	address      string
	room         atomic.Int64
	taken, stuck atomic.Int64
}

func openDoor(t *testing.T, s *store, room int64) *door {
	t.Helper()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	d := &door{store: s, address: listener.Addr().String()}
	d.room.Store(room)
	server := grpc.NewServer()
	plogotlp.RegisterGRPCServer(server, d)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return d
}

func (d *door) Export(ctx context.Context, request plogotlp.ExportRequest) (plogotlp.ExportResponse, error) {
	records := recordsOf(request.Logs())
	isStuck := d.taken.Load() >= d.room.Load()
	d.store.Lock()
	d.store.secrets += bytes.Count(must(request.MarshalProto()), []byte(secret))
	for _, record := range records {
		if isStuck {
			break
		}
		if d.store.records[record.Body().Str()] != nil {
			d.store.repeats++
		}
		d.store.records[record.Body().Str()] = urlAttributes(record)
	}
	d.store.Unlock()
	if isStuck {
		d.stuck.Add(1)
		<-ctx.Done()
		return plogotlp.NewExportResponse(), ctx.Err()
	}
	d.taken.Add(int64(len(records)))
	return plogotlp.NewExportResponse(), nil
}

// serveDNS gives any name the addresses 127.0.0.1 and 127.0.0.2, as a headless service would.
func serveDNS(t *testing.T) (address string) {
	t.Helper()
	conn := must(new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		packet := make([]byte, 4096)
		for {
			n, client, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			var query dnsmessage.Message
			if query.Unpack(packet[:n]) != nil || len(query.Questions) != 1 {
				continue
			}
			reply := dnsmessage.Message{Header: dnsmessage.Header{ID: query.ID, Response: true, Authoritative: true}, Questions: query.Questions}
			for last := byte(1); last <= 2 && query.Questions[0].Type == dnsmessage.TypeA; last++ {
				reply.Answers = append(reply.Answers, dnsmessage.Resource{
					Header: dnsmessage.ResourceHeader{Name: query.Questions[0].Name, Class: dnsmessage.ClassINET},
					Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, last}},
				})
			}
			_, _ = conn.WriteTo(must(reply.Pack()), client) // the client asks again
		}
	}()
	return conn.LocalAddr().String()
}

func startReplica(t *testing.T, address string, backend *door) *collector {
	t.Helper()
	c := start(t, "../../../configs/replica.yaml", "GATEWAY="+address, "BACKEND="+backend.address)
	awaitListener(t, address)
	return c
}

func TestLongLinesFitTheBackend(t *testing.T) {
	const lines = 300
	var log bytes.Buffer
	for n := range lines {
		fmt.Fprintf(&log, `192.0.2.1 - - [14/Jun/2026:15:58:13 -0400] "GET http://h/%d?%s HTTP/1.1" 200 5`+"\n", n, strings.Repeat("a", 25_000))
	}
	backend := &store{records: map[string]attributes{}}
	address := freeAddress(t)
	startReplica(t, address, openDoor(t, backend, lines))
	start(t, "../../../configs/queued-agent.yaml", "ACCESS_LOG="+writeLog(t, log.Bytes()), "STATE="+t.TempDir(), "GATEWAYS="+address)
	await(t, "all records", func() bool { return backend.len() == lines })
}

// Both backends stall after some records, so that the kills surely come in mid-stream.
func TestNoRecordIsLostWhenAGatewayOrTheAgentIsKilled(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has 127.0.0.2 on loopback as it comes")
	}
	const sampleCopies, beforeKill, afterKill = 2000, 1000, 4000
	path, want := accessLog(t, sampleCopies)
	backend := &store{records: map[string]attributes{}}
	_, port, _ := net.SplitHostPort(freeAddress(t))
	doomedDoor, survivorDoor := openDoor(t, backend, beforeKill), openDoor(t, backend, beforeKill)
	doomed := startReplica(t, "127.0.0.1:"+port, doomedDoor)
	survivor := startReplica(t, "127.0.0.2:"+port, survivorDoor)
	agentEnv := []string{"ACCESS_LOG=" + path, "STATE=" + t.TempDir(), "GATEWAYS=dns://" + serveDNS(t) + "/gateways.test.:" + port}
	agent := start(t, "../../../configs/queued-agent.yaml", agentEnv...)

	await(t, "both gateways to deliver records, and then to hold some", func() bool {
		return doomedDoor.stuck.Load() > 0 && survivorDoor.stuck.Load() > 0
	})
	doomed.kill(t)
	atKill := backend.len()
	survivorDoor.room.Store(afterKill)
	await(t, "the other gateway to take over", func() bool { return survivorDoor.taken.Load() >= afterKill })

	// With the log gone, the rest can come only from the queue on disk.
	await(t, "the agent to queue all", func() bool { return agent.metric(t, "otelcol_receiver_accepted_log_records") == len(want) })
	agent.kill(t)
	atAgentKill := backend.len()
	if err := os.Remove(path); err != nil || atAgentKill == len(want) {
		t.Fatalf("the queue is not put to the test: %d records are out, and removing the log gave %v", atAgentKill, err)
	}
	survivorDoor.room.Store(int64(10 * len(want)))
	agent = start(t, "../../../configs/queued-agent.yaml", agentEnv...)
	await(t, "all records", func() bool { return backend.len() == len(want) })
	agent.stop(t)
	survivor.stop(t)

	backend.Lock()
	defer backend.Unlock()
	t.Logf("of %d records, %d were out when the gateway was killed, and %d when the agent was; %d came twice",
		len(want), atKill, atAgentKill, backend.repeats)
	if backend.secrets > 0 {
		t.Errorf("the secret was exported %d times", backend.secrets)
	}
	if diff := cmp.Diff(withLogFormat(want), backend.records); diff != "" {
		t.Errorf("(-want +got):\n%.3000s", diff)
	}
}
