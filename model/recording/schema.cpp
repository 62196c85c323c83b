#include "model/recording/schema.h"

#include <array>
#include <fmt/format.h>

namespace warpline {
namespace {

constexpr const char* catalogueTables = R"sql(
CREATE TABLE property(key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE loss(name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE warning(id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE name(id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE call_category(name INTEGER PRIMARY KEY, category TEXT NOT NULL);

CREATE TABLE process(id INTEGER PRIMARY KEY, host TEXT, pid INTEGER, start_ticks INTEGER, rank INTEGER, command TEXT);
CREATE INDEX process_by_pid ON process(pid);
CREATE TABLE thread(id INTEGER PRIMARY KEY, process INTEGER NOT NULL, tid INTEGER, name TEXT, UNIQUE(process, tid));
CREATE TABLE device(id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, api TEXT, name TEXT);
CREATE TABLE device_feature(device INTEGER, key TEXT, value, PRIMARY KEY(device, key)) WITHOUT ROWID;
CREATE TABLE context(id INTEGER PRIMARY KEY, process INTEGER, number INTEGER);
CREATE TABLE context_device(context INTEGER, device INTEGER);
CREATE TABLE stream(id INTEGER PRIMARY KEY, process INTEGER, device INTEGER, context INTEGER, number INTEGER,
                    out_of_order INTEGER);

-- A lane holds one kind of event of a thread, a stream or a whole process, at one depth of nesting or overlap.
CREATE TABLE lane(id INTEGER PRIMARY KEY, kind INTEGER NOT NULL, process INTEGER NOT NULL, thread INTEGER,
                  stream INTEGER, depth INTEGER NOT NULL);
CREATE INDEX lane_by_owner ON lane(process, thread, stream);

CREATE TABLE source_file(id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, newer_than_program INTEGER, text TEXT);
CREATE TABLE frame(id INTEGER PRIMARY KEY, function INTEGER, module INTEGER, address INTEGER, file INTEGER,
                   line INTEGER, inlined INTEGER NOT NULL);
-- `site` is the position of the innermost frame in the user's own code, whose file and line are repeated here.
CREATE TABLE stack(id INTEGER PRIMARY KEY, site INTEGER, file INTEGER, line INTEGER);
CREATE TABLE stack_frame(stack INTEGER, position INTEGER, frame INTEGER, PRIMARY KEY(stack, position)) WITHOUT ROWID;

CREATE TABLE kernel_source(id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX kernel_source_by_hash ON kernel_source(hash);
CREATE TABLE build(id INTEGER PRIMARY KEY, process INTEGER, stack INTEGER, start_ns INTEGER, duration_ns INTEGER,
                   status INTEGER, source INTEGER, options TEXT, log TEXT);
CREATE TABLE kernel(id INTEGER PRIMARY KEY, name INTEGER NOT NULL, raw_name INTEGER NOT NULL, build INTEGER);
CREATE TABLE launch_shape(id INTEGER PRIMARY KEY, kernel INTEGER, items_x INTEGER, items_y INTEGER, items_z INTEGER,
                          block_x INTEGER, block_y INTEGER, block_z INTEGER, registers INTEGER, shared_bytes INTEGER,
                          private_bytes INTEGER, instrumented INTEGER NOT NULL DEFAULT 0);
CREATE TABLE argument(list INTEGER, position INTEGER, buffer INTEGER, read_only INTEGER, PRIMARY KEY(list, position))
    WITHOUT ROWID;
CREATE TABLE buffer(id INTEGER PRIMARY KEY, process INTEGER, memory TEXT, bytes INTEGER, device INTEGER, parent INTEGER,
                    allocated_ns INTEGER, released_ns INTEGER, call_name INTEGER, stack INTEGER);
)sql";

// Events are appended in runs that are sorted by time and belong to one lane. They have no other index: `block`
// (blocks.h) and `segment` find them by time. A queued or submitted time is stored as its distance before the start.
constexpr const char* eventTables = R"sql(
CREATE TABLE span(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack);
CREATE TABLE call(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack, key, status);
CREATE TABLE launch(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack, call INTEGER,
                    since_queued_ns, since_submitted_ns, shape, arguments, graph_node);
CREATE TABLE transfer(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack, call INTEGER,
                      since_queued_ns, since_submitted_ns, bytes INTEGER, direction, host_memory, source, target,
                      to_device INTEGER);
CREATE TABLE operation(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack, call INTEGER,
                       since_queued_ns, since_submitted_ns, bytes INTEGER, kind, buffer);

CREATE TABLE block(id INTEGER PRIMARY KEY, parent INTEGER, lane INTEGER NOT NULL, level INTEGER NOT NULL,
                   first_event INTEGER, count INTEGER, start_ns INTEGER, last_start_ns INTEGER, end_ns INTEGER,
                   busy_ns INTEGER, first_call INTEGER, last_call INTEGER, slices BLOB);
CREATE INDEX block_by_parent ON block(parent, lane, level);
CREATE TABLE event_total(kind INTEGER, name INTEGER, stack INTEGER, count INTEGER, timed INTEGER, total_ns INTEGER,
                         min_ns INTEGER, max_ns INTEGER, bytes INTEGER, first_event INTEGER,
                         PRIMARY KEY(kind, name, stack)) WITHOUT ROWID;
)sql";

// CROSS JOIN keeps the event table as the outer loop, which is the only order that its lack of indexes allows.
// `{0}` is an event's start.
constexpr const char* views = R"sql(
CREATE VIEW kernel_launches AS
SELECT e.id, n.text AS name, r.text AS raw_name, {0}, e.duration_ns, p.host, p.rank, p.pid, s.device,
       s.number AS stream, h.instrumented,
       (h.items_x + h.block_x - 1) / h.block_x AS grid_x, (h.items_y + h.block_y - 1) / h.block_y AS grid_y,
       (h.items_z + h.block_z - 1) / h.block_z AS grid_z, h.block_x, h.block_y, h.block_z, h.registers, h.shared_bytes,
       e.call AS api_call_id, f.path AS file, c.line, h.items_x, h.items_y, h.items_z, h.private_bytes,
       e.start_ns - e.since_queued_ns AS queued_ns, e.start_ns - e.since_submitted_ns AS submitted_ns, e.graph_node,
       k.build AS build_id
FROM launch e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN name n ON n.id = e.name LEFT JOIN stream s ON s.id = l.stream LEFT JOIN launch_shape h ON h.id = e.shape
LEFT JOIN kernel k ON k.id = h.kernel LEFT JOIN name r ON r.id = k.raw_name
LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW transfers AS
SELECT e.id,
       CASE e.direction WHEN 1 THEN 'h2d' WHEN 2 THEN 'd2h' WHEN 3 THEN 'd2d' WHEN 4 THEN 'h2h' WHEN 5 THEN 'peer' END
           AS direction,
       e.bytes, {0}, e.duration_ns, p.host, p.rank, p.pid, s.device, e.to_device, s.number AS stream,
       e.call AS api_call_id, f.path AS file, c.line, m.text AS host_memory, e.source AS source_buffer_id,
       e.target AS target_buffer_id, e.start_ns - e.since_queued_ns AS queued_ns,
       e.start_ns - e.since_submitted_ns AS submitted_ns
FROM transfer e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN stream s ON s.id = l.stream LEFT JOIN name m ON m.id = e.host_memory
LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW device_operations AS
SELECT e.id, n.text AS name, e.bytes, {0}, e.duration_ns, p.host, p.rank, p.pid, s.device, s.number AS stream,
       e.call AS api_call_id, f.path AS file, c.line, e.buffer AS buffer_id,
       e.start_ns - e.since_queued_ns AS queued_ns, e.start_ns - e.since_submitted_ns AS submitted_ns
FROM operation e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN name n ON n.id = e.name LEFT JOIN stream s ON s.id = l.stream
LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW api_calls AS
SELECT e.id, n.text AS name, {0}, e.duration_ns, p.host, p.rank, p.pid, t.tid, g.category, e.status,
       f.path AS file, c.line, e.stack AS stack_id
FROM call e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN name n ON n.id = e.name LEFT JOIN thread t ON t.id = l.thread LEFT JOIN call_category g ON g.name = e.name
LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW ranges AS
SELECT e.id, n.text AS name, {0}, e.duration_ns, p.host, p.rank, p.pid, t.tid
FROM span e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN name n ON n.id = e.name LEFT JOIN thread t ON t.id = l.thread;

CREATE VIEW losses AS SELECT name, count FROM loss;
CREATE VIEW warnings AS SELECT text AS message FROM warning ORDER BY id;

CREATE VIEW buffers AS
SELECT b.id, b.memory, b.bytes, p.host, p.rank, p.pid, b.device, b.parent AS parent_id, b.allocated_ns, b.released_ns,
       n.text AS allocated_by, f.path AS file, c.line
FROM buffer b LEFT JOIN process p ON p.id = b.process LEFT JOIN name n ON n.id = b.call_name
LEFT JOIN stack c ON c.id = b.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW launch_buffers AS
SELECT e.id AS launch_id, a.position, a.buffer AS buffer_id, a.read_only
FROM launch e CROSS JOIN argument a ON a.list = e.arguments;

CREATE VIEW program_builds AS
SELECT b.id, b.start_ns, b.duration_ns, p.host, p.rank, p.pid, b.status, b.options, b.log, k.text AS source,
       f.path AS file, c.line
FROM build b LEFT JOIN process p ON p.id = b.process LEFT JOIN kernel_source k ON k.id = b.source
LEFT JOIN stack c ON c.id = b.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE VIEW streams AS
SELECT p.host, p.rank, p.pid, s.device, x.number AS context, s.number AS stream, s.out_of_order
FROM stream s LEFT JOIN process p ON p.id = s.process LEFT JOIN context x ON x.id = s.context
WHERE s.number IS NOT NULL;

CREATE VIEW device_features AS SELECT device, key, value FROM device_feature;

CREATE VIEW call_stacks AS
SELECT s.stack AS stack_id, s.position, n.text AS function, m.text AS module, r.address, f.path AS file, r.line,
       r.inlined
FROM stack_frame s LEFT JOIN frame r ON r.id = s.frame LEFT JOIN name n ON n.id = r.function
LEFT JOIN name m ON m.id = r.module LEFT JOIN source_file f ON f.id = r.file;

CREATE VIEW source_files AS SELECT path AS file, text FROM source_file WHERE text IS NOT NULL;
)sql";

// What format 2 added. `{0}` is TEMP where they stand in, empty, for a recording of format 1.
constexpr const char* adviceTables = R"sql(
CREATE {0} TABLE copy_note(call INTEGER PRIMARY KEY, host_address INTEGER, offset INTEGER, content INTEGER,
                           spent_ns INTEGER);
CREATE {0} TABLE failed_launch(call INTEGER PRIMARY KEY, kernel INTEGER, device INTEGER, items_x INTEGER,
                               items_y INTEGER, items_z INTEGER, block_x INTEGER, block_y INTEGER, block_z INTEGER,
                               registers INTEGER, shared_bytes INTEGER);
-- `launch` is the first that has the shape that was tuned. `obstacle` says why nothing could be measured.
CREATE {0} TABLE tuning(id INTEGER PRIMARY KEY, launch INTEGER NOT NULL, obstacle TEXT);
-- `stage` is 'screened', 'compared' or 'device'. A 'device' row follows that of the original that it took turns with.
CREATE {0} TABLE trial(id INTEGER PRIMARY KEY, tuning INTEGER NOT NULL, stage TEXT NOT NULL, original INTEGER NOT NULL,
                       device_name TEXT, block_x INTEGER, block_y INTEGER, block_z INTEGER, shared_bytes INTEGER,
                       verdict TEXT, runs INTEGER, median_ns INTEGER, low_ns INTEGER, high_ns INTEGER,
                       transfer_ns INTEGER, transfer_bytes INTEGER);

CREATE {0} VIEW failed_launches AS
SELECT n.text AS name, c.start_ns, c.status, c.host, c.rank, c.pid, e.device, e.items_x, e.items_y, e.items_z,
       e.block_x, e.block_y, e.block_z, e.registers, e.shared_bytes, e.call AS api_call_id, c.file, c.line
FROM failed_launch e CROSS JOIN api_calls c ON c.id = e.call LEFT JOIN kernel k ON k.id = e.kernel
LEFT JOIN name n ON n.id = k.name;

CREATE {0} VIEW trials AS
SELECT n.text AS name, g.launch AS launch_id, t.stage, t.original, t.device_name, t.block_x, t.block_y, t.block_z,
       t.verdict, t.runs, t.median_ns, t.low_ns, t.high_ns, t.transfer_ns
FROM trial t JOIN tuning g ON g.id = t.tuning CROSS JOIN launch e ON e.id = g.launch LEFT JOIN name n ON n.id = e.name;
)sql";

// What format 3 added. With no segments (segments.h), a range of time is answered from the rows.
constexpr const char* rangeTables = R"sql(
CREATE {0} TABLE segment(id INTEGER PRIMARY KEY, first_start_ns INTEGER, last_start_ns INTEGER);
CREATE {0} TABLE segment_sum(id INTEGER PRIMARY KEY, totals BLOB, durations BLOB);
CREATE {0} TABLE pause(start_ns INTEGER PRIMARY KEY, end_ns INTEGER);
CREATE {0} VIEW pauses AS SELECT start_ns, end_ns FROM pause;
)sql";

// What format 4 added. A scope is a PyTorch module, loss or optimiser, or the element that a range stands for.
constexpr const char* designTables = R"sql(
CREATE {0} TABLE scope(id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, type TEXT, name TEXT, detail TEXT,
                       UNIQUE(parent, type, name, detail));
CREATE {0} TABLE stack_scope(stack INTEGER PRIMARY KEY, scope INTEGER, operator INTEGER, backward INTEGER NOT NULL);
CREATE {0} TABLE trace_map(id INTEGER PRIMARY KEY, path TEXT, text TEXT, stale INTEGER);
-- What `warpline apply` did to the model just before the run, and each element's time in the run before that.
CREATE {0} TABLE design_change(summary TEXT, model_before BLOB, model_after BLOB);
CREATE {0} TABLE design_before(element TEXT, total_ns INTEGER, transfer_ns INTEGER);

CREATE {0} VIEW launch_operators AS
SELECT e.id AS launch_id, n.text AS operator, t.backward, lower(s.type) AS scope, s.name AS module,
       nullif(s.detail, '') AS class
FROM launch e CROSS JOIN stack_scope t ON t.stack = e.stack LEFT JOIN name n ON n.id = t.operator
LEFT JOIN scope s ON s.id = t.scope;
)sql";

// What format 5 added. A profile has only sums, for each call path on each thread or stream.
constexpr const char* importTables = R"sql(
CREATE {0} TABLE message(id INTEGER PRIMARY KEY, from_rank INTEGER, to_rank INTEGER, tag INTEGER, bytes INTEGER,
                         thread INTEGER, sent_ns INTEGER, to_thread INTEGER, received_ns INTEGER, -- Format 6 goes on:
                         communicator INTEGER, key INTEGER, send_call INTEGER, receive_call INTEGER, posted_ns INTEGER,
                         blocks INTEGER, probe_call INTEGER);
CREATE {0} TABLE call_path(id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, name INTEGER, file INTEGER, line INTEGER);
CREATE {0} TABLE call_total(path INTEGER NOT NULL, thread INTEGER, stream INTEGER, visits INTEGER, self_ns INTEGER,
                            total_ns INTEGER);
CREATE {0} VIEW messages AS
SELECT m.id, from_rank, to_rank, tag, bytes, sent_ns, received_ns, n.text AS communicator, send_call AS send_call_id,
       receive_call AS receive_call_id
FROM message m LEFT JOIN name n ON n.id = m.communicator;
)sql";

// What format 6 added. Constructs are packed (construct_rows.h), and a pack's id is that of its last one.
constexpr const char* hostTables = R"sql(
CREATE {0} TABLE construct_pack(id INTEGER PRIMARY KEY, first_id INTEGER, lane INTEGER, events BLOB);
CREATE {0} TABLE sample(id INTEGER PRIMARY KEY, lane, start_ns INTEGER, duration_ns INTEGER, name, stack);
-- `amount` is the bytes of copies and of MPI calls, and the wait in constructs.
-- Events that are not `kept` have no rows.
-- A range's `detail` is its call_path.
CREATE {0} TABLE lane_total(lane INTEGER, name INTEGER, stack INTEGER, detail INTEGER, kept INTEGER, count INTEGER,
                            timed INTEGER, total_ns INTEGER, min_ns INTEGER, max_ns INTEGER, amount INTEGER,
                            PRIMARY KEY(lane, name, stack, detail, kept)) WITHOUT ROWID;
CREATE {0} TABLE counter_total(counter TEXT, thread INTEGER, stack INTEGER, value INTEGER,
                               PRIMARY KEY(counter, thread, stack)) WITHOUT ROWID;
CREATE {0} TABLE call_field(call INTEGER, name INTEGER, value, PRIMARY KEY(call, name)) WITHOUT ROWID;

-- Both ends of a message have one key, as have all ranks' parts in a collective. Ends wait here until they are paired.
CREATE {0} TABLE message_end(key, is_receipt, time_ns, from_rank, to_rank, tag, bytes, communicator, thread, call,
                             posted_ns, blocks, probe_call);
CREATE {0} TABLE message_total(from_rank INTEGER, to_rank INTEGER, messages INTEGER, bytes INTEGER,
                               PRIMARY KEY(from_rank, to_rank)) WITHOUT ROWID;
CREATE {0} TABLE collective(id INTEGER PRIMARY KEY, key, name, pattern, is_root, bytes, communicator, thread, call,
                            entered_ns, left_ns);
-- The wait is the first part of its call, and ends with something that the thread `cause` does.
CREATE {0} TABLE wait_state(call INTEGER PRIMARY KEY, kind INTEGER, thread INTEGER, start_ns INTEGER, wait_ns INTEGER,
                            cause INTEGER);
CREATE {0} TABLE rank_end(process INTEGER PRIMARY KEY, world_size INTEGER, finalised INTEGER, in_call INTEGER);
CREATE {0} TABLE clock(host TEXT, offset_ns INTEGER, drift REAL, uncertainty_ns INTEGER, basis TEXT);

CREATE {0} VIEW samples AS
SELECT e.id, n.text AS function, e.start_ns, e.duration_ns, p.host, p.rank, p.pid, t.tid, f.path AS file, c.line,
       e.stack AS stack_id
FROM sample e CROSS JOIN lane l ON l.id = e.lane CROSS JOIN process p ON p.id = l.process
LEFT JOIN name n ON n.id = e.name LEFT JOIN thread t ON t.id = l.thread
LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file;

CREATE {0} VIEW regions AS
SELECT n.text AS kind, f.path AS file, c.line, p.host, p.rank, p.pid, t.tid, sum(e.count) AS visits,
       sum(e.total_ns) AS total_ns, sum(e.total_ns - e.amount) AS work_ns, sum(e.amount) AS wait_ns
FROM lane l CROSS JOIN lane_total e ON e.lane = l.id JOIN process p ON p.id = l.process JOIN thread t ON t.id = l.thread
LEFT JOIN name n ON n.id = e.name LEFT JOIN stack c ON c.id = e.stack LEFT JOIN source_file f ON f.id = c.file
WHERE l.kind = 5 GROUP BY e.name, c.file, c.line, t.id;

CREATE {0} VIEW collectives AS
SELECT e.id, n.text AS name, m.text AS communicator, e.key AS instance, e.is_root, e.bytes, e.entered_ns, e.left_ns,
       p.host, p.rank, p.pid, e.call AS api_call_id
FROM collective e JOIN thread t ON t.id = e.thread JOIN process p ON p.id = t.process LEFT JOIN name n ON n.id = e.name
LEFT JOIN name m ON m.id = e.communicator;

CREATE {0} VIEW wait_states AS
SELECT CASE w.kind WHEN 0 THEN 'late-sender' WHEN 1 THEN 'late-receiver' ELSE 'wait-at-collective' END AS kind,
       c.name, w.start_ns, w.wait_ns, c.host, c.rank, c.pid, p.rank AS for_rank, w.call AS api_call_id, c.file, c.line
FROM wait_state w CROSS JOIN api_calls c ON c.id = w.call JOIN thread t ON t.id = w.cause
JOIN process p ON p.id = t.process;

CREATE {0} VIEW call_fields AS
SELECT e.call AS api_call_id, n.text AS name, e.value FROM call_field e JOIN name n ON n.id = e.name;
CREATE {0} VIEW clocks AS SELECT host, offset_ns, drift, uncertainty_ns, basis FROM clock;
)sql";

// What format 7 added. The counters are in the order of wire::Counter. `source` is the file that has the kernel.
constexpr const char* counterTables = R"sql(
CREATE {0} TABLE counted_launch(id INTEGER PRIMARY KEY, name INTEGER, shape INTEGER, device INTEGER, start_ns INTEGER,
                                duration_ns INTEGER, source INTEGER, warp_width INTEGER, remark TEXT,
                                has_counts INTEGER);
CREATE {0} TABLE line_count(launch INTEGER, file INTEGER, line INTEGER, stride_bytes INTEGER,
    divergent_is_estimate INTEGER, executions INTEGER, active_items INTEGER, global_loads INTEGER,
    global_load_bytes INTEGER, global_stores INTEGER, global_store_bytes INTEGER, local_loads INTEGER,
    local_load_bytes INTEGER, local_stores INTEGER, local_store_bytes INTEGER, private_loads INTEGER,
    private_load_bytes INTEGER, private_stores INTEGER, private_store_bytes INTEGER, constant_loads INTEGER,
    constant_load_bytes INTEGER, image_loads INTEGER, image_stores INTEGER, atomics INTEGER, barriers INTEGER,
    flops_half INTEGER, flops_single INTEGER, flops_double INTEGER, math_calls INTEGER, integer_ops INTEGER,
    branch_taken INTEGER, branch_not_taken INTEGER, divergent INTEGER, loop_entries INTEGER, loop_trips INTEGER,
    guarded_work INTEGER, sectors INTEGER, ideal_sectors INTEGER, ticks INTEGER,
    PRIMARY KEY(launch, file, line)) WITHOUT ROWID;
CREATE {0} TABLE uncounted_kernel(name INTEGER, reason TEXT, PRIMARY KEY(name, reason)) WITHOUT ROWID;

CREATE {0} VIEW kernel_lines AS
SELECT n.text AS kernel, c.id AS counted_launch, c.start_ns, c.device, f.path AS file, line,
       flops_half + flops_single + flops_double AS flops, stride_bytes, divergent_is_estimate,
       executions, active_items, global_loads, global_load_bytes, global_stores, global_store_bytes,
       local_loads, local_load_bytes, local_stores, local_store_bytes, private_loads, private_load_bytes,
       private_stores, private_store_bytes, constant_loads, constant_load_bytes, image_loads, image_stores,
       atomics, barriers, flops_half, flops_single, flops_double, math_calls, integer_ops, branch_taken,
       branch_not_taken, divergent, loop_entries, loop_trips, guarded_work, sectors, ideal_sectors, ticks
FROM counted_launch c JOIN line_count l ON l.launch = c.id JOIN name n ON n.id = c.name
JOIN source_file f ON f.id = l.file;

CREATE {0} VIEW uncounted_kernels AS
SELECT n.text AS kernel, reason FROM uncounted_kernel u JOIN name n ON n.id = u.name;
)sql";

// What format 8 added. Code is named by its module and its address as linked, and a loop by its header's.
constexpr const char* probeTables = R"sql(
-- The figures from `instructions` on are those of one iteration, without inner loops. `bound` is a CoreLimit.
CREATE {0} TABLE host_loop(module INTEGER, address INTEGER, parent INTEGER, container INTEGER, name INTEGER,
    file INTEGER, line INTEGER, depth INTEGER, is_innermost INTEGER, entries INTEGER, iterations INTEGER,
    vector_bytes INTEGER, bound INTEGER, instructions REAL, loads REAL, stores REAL, bytes REAL, flops REAL, calls REAL,
    cycles REAL, PRIMARY KEY(module, address)) WITHOUT ROWID;
CREATE {0} TABLE host_instruction(module INTEGER, address INTEGER, bytes INTEGER, loop INTEGER, text TEXT, file INTEGER,
                                  line INTEGER, executions INTEGER, PRIMARY KEY(module, address)) WITHOUT ROWID;
CREATE {0} TABLE unmoved_function(module INTEGER, address INTEGER, name INTEGER, file INTEGER, line INTEGER,
                                  reason TEXT, PRIMARY KEY(module, address)) WITHOUT ROWID;
CREATE {0} TABLE probe_total(name INTEGER, kind TEXT, event TEXT, module INTEGER, address INTEGER, function INTEGER,
                             file INTEGER, line INTEGER, thread INTEGER, count INTEGER, total_ns INTEGER,
                             self_ns INTEGER);
CREATE {0} TABLE probe_text(thread INTEGER, time_ns INTEGER, text TEXT);

-- A stream's terms are those of wire/nest.h, packed with zstd, and a trace's form is an AccessForm.
CREATE {0} TABLE memory_stream(id INTEGER PRIMARY KEY, width INTEGER, terms BLOB);
CREATE {0} TABLE memory_trace(id INTEGER PRIMARY KEY, thread INTEGER, module INTEGER, address INTEGER, loop INTEGER,
    function INTEGER, file INTEGER, line INTEGER, is_load INTEGER, is_store INTEGER, bytes INTEGER, accesses INTEGER,
    kept INTEGER, splits INTEGER, stream INTEGER, form BLOB, remark TEXT);
-- Lists are JSON arrays. Those of threads hold their numbers.
CREATE {0} TABLE memory_pattern(trace INTEGER, strides TEXT, trips TEXT, trips_vary INTEGER, accesses INTEGER,
                                start INTEGER, object INTEGER, first_interval INTEGER, last_interval INTEGER);
CREATE {0} TABLE memory_loop(module INTEGER, loop INTEGER, thread INTEGER, working_set_bytes INTEGER);
CREATE {0} TABLE memory_thread(thread INTEGER PRIMARY KEY, number INTEGER, cpu INTEGER, working_set_bytes INTEGER,
                               shared_bytes INTEGER, is_partial INTEGER);
CREATE {0} TABLE memory_sharers(process INTEGER, loaders TEXT, storers TEXT, lines INTEGER);
CREATE {0} TABLE memory_contention(process INTEGER, is_false INTEGER, object INTEGER, threads TEXT, lines INTEGER,
    accesses INTEGER, function INTEGER, file INTEGER, line INTEGER, other_file INTEGER, other_line INTEGER);
CREATE {0} TABLE thread_trial(threads INTEGER, is_recorded_count INTEGER, duration_ns INTEGER, failure TEXT);

CREATE {0} VIEW loops AS
SELECT n.text AS function, f.path AS file, line, depth, entries, iterations, m.text AS module, address,
       parent AS parent_address, nullif(vector_bytes, 0) AS vector_bytes, instructions, loads, stores, flops
FROM host_loop l JOIN name m ON m.id = l.module LEFT JOIN name n ON n.id = l.name
LEFT JOIN source_file f ON f.id = l.file;

CREATE {0} VIEW loop_instructions AS
SELECT m.text AS module, address, loop AS loop_address, i.text, f.path AS file, line, executions
FROM host_instruction i JOIN name m ON m.id = i.module LEFT JOIN source_file f ON f.id = i.file;

CREATE {0} VIEW probe_totals AS
SELECT n.text AS name, kind, event, u.text AS function, f.path AS file, line, m.text AS module, address, p.host, p.rank,
       p.pid, t.tid, count, total_ns, self_ns
FROM probe_total e JOIN name n ON n.id = e.name JOIN thread t ON t.id = e.thread JOIN process p ON p.id = t.process
LEFT JOIN name m ON m.id = e.module LEFT JOIN name u ON u.id = e.function LEFT JOIN source_file f ON f.id = e.file;

CREATE {0} VIEW memory_traces AS
SELECT e.id, u.text AS function, f.path AS file, line, m.text AS module, address, is_load, is_store, bytes, p.host,
       p.rank, p.pid, t.tid, accesses, kept AS kept_accesses, splits AS split_accesses, length(terms) AS stored_bytes
FROM memory_trace e JOIN thread t ON t.id = e.thread JOIN process p ON p.id = t.process JOIN name m ON m.id = e.module
LEFT JOIN name u ON u.id = e.function LEFT JOIN source_file f ON f.id = e.file
LEFT JOIN memory_stream s ON s.id = e.stream;

CREATE {0} VIEW memory_patterns AS
SELECT trace AS trace_id, strides, trips, trips_vary, accesses, start AS start_address, n.text AS object,
       first_interval, last_interval
FROM memory_pattern LEFT JOIN name n ON n.id = object;
)sql";

// Format 9 added these, for CUDA kernels. `function` and `reason` are names.
constexpr const char* instructionTables = R"sql(
CREATE {0} TABLE instruction_count(launch INTEGER, function INTEGER, offset INTEGER, text TEXT, file INTEGER,
    line INTEGER, warps INTEGER, threads INTEGER, predicated_on INTEGER, divergent INTEGER, sectors INTEGER,
    ideal_sectors INTEGER, PRIMARY KEY(launch, function, offset)) WITHOUT ROWID;
CREATE {0} TABLE instruction_sample(launch INTEGER, function INTEGER, offset INTEGER, reason INTEGER, file INTEGER,
    line INTEGER, samples INTEGER, PRIMARY KEY(launch, function, offset, reason)) WITHOUT ROWID;
CREATE {0} TABLE hardware_count(launch INTEGER PRIMARY KEY, duration_ns INTEGER, dram_read_bytes INTEGER,
                                dram_written_bytes INTEGER, occupancy REAL);

CREATE {0} VIEW kernel_instructions AS
SELECT n.text AS kernel, c.id AS counted_launch, u.text AS function, offset, i.text AS instruction, f.path AS file, line,
       warps, threads, predicated_on, divergent, sectors, ideal_sectors
FROM counted_launch c JOIN instruction_count i ON i.launch = c.id JOIN name n ON n.id = c.name
JOIN name u ON u.id = i.function JOIN source_file f ON f.id = i.file;

CREATE {0} VIEW kernel_stalls AS
SELECT n.text AS kernel, c.id AS counted_launch, u.text AS function, offset, f.path AS file, line, r.text AS reason, samples
FROM counted_launch c JOIN instruction_sample s ON s.launch = c.id JOIN name n ON n.id = c.name
JOIN name u ON u.id = s.function JOIN name r ON r.id = s.reason JOIN source_file f ON f.id = s.file;

CREATE {0} VIEW kernel_hardware AS
SELECT n.text AS kernel, c.id AS counted_launch, c.device, h.duration_ns, dram_read_bytes, dram_written_bytes,
       occupancy AS achieved_occupancy
FROM counted_launch c JOIN hardware_count h ON h.launch = c.id JOIN name n ON n.id = c.name;
)sql";

// A recording of any format gets these with its first note. Older versions of Warpline pass them over.
constexpr const char* noteTables = R"sql(
CREATE {0} TABLE IF NOT EXISTS note(id INTEGER PRIMARY KEY, subject_kind INTEGER, subject INTEGER, event_kind INTEGER,
                                    line INTEGER, start_ns INTEGER, end_ns INTEGER, about TEXT, text TEXT,
                                    written_at INTEGER);
CREATE {0} VIEW IF NOT EXISTS notes AS
SELECT CASE subject_kind WHEN 1 THEN 'event' WHEN 2 THEN 'kernel' WHEN 3 THEN 'buffer' WHEN 4 THEN 'line'
                         ELSE iif(end_ns IS NULL, 'bookmark', 'range') END AS kind,
       nullif(about, '') AS subject, start_ns, end_ns, n.text, f.path AS file, nullif(line, 0) AS line,
       strftime('%Y-%m-%dT%H:%M:%SZ', written_at / 1000, 'unixepoch') AS written_at
FROM note n LEFT JOIN source_file f ON subject_kind = 4 AND f.id = n.subject ORDER BY n.written_at, n.id;
)sql";

// Where the analyses put what they have found in segments, to join it with the catalogue.
constexpr const char* scratchTables = R"sql(
CREATE TEMP TABLE range_total(kind, name, stack, detail, device, count, timed, total_ns, min_ns, max_ns, bytes,
                              first_event);
CREATE TEMP TABLE chosen_event(position INTEGER PRIMARY KEY, id);
)sql";

} // namespace

void prepareForReading(Database& database)
{
    // A sort of all events, which a user's SQL may ask for, must be able to spill.
    database.execute(std::string("PRAGMA temp_store = FILE;") + scratchTables);
    const auto version = database.integer("PRAGMA user_version");
    if (version < 2) {
        database.execute(fmt::format(adviceTables, "TEMP"));
    }
    if (version < 3) {
        database.execute(fmt::format(rangeTables, "TEMP"));
    }
    if (version < 4) {
        database.execute(fmt::format(designTables, "TEMP"));
    }
    if (version < 5) {
        database.execute(fmt::format(importTables, "TEMP"));
    }
    if (version == 5) {
        database.execute("CREATE TEMP VIEW message AS SELECT *, NULL AS communicator, NULL AS key, NULL AS send_call, "
                         "NULL AS receive_call FROM main.message");
    }
    if (version < 6) {
        database.execute(fmt::format(hostTables, "TEMP"));
    }
    if (version < 7) {
        database.execute(fmt::format(counterTables, "TEMP"));
    }
    if (version < 8) {
        database.execute(fmt::format(probeTables, "TEMP"));
    }
    if (version < 9) {
        database.execute(fmt::format(instructionTables, "TEMP"));
    }
    if (!database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'note'")) {
        database.execute(fmt::format(noteTables, "TEMP"));
    }
}

void prepareForWriting(Database& database, bool live)
{
    // Without syncing, the journal still protects against the recorder's death and a full disk, but not a power cut.
    database.execute("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA synchronous = OFF; "
                     "PRAGMA secure_delete = OFF; PRAGMA temp_store = FILE");
    // A write-ahead log lets readers in, at the price of writing each page twice.
    database.execute(live ? "PRAGMA journal_mode = WAL; BEGIN"
                          : "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE; BEGIN");
}

void createNotes(Database& database)
{
    database.execute(fmt::format(noteTables, ""));
}

void createSchema(Database& database, std::span<const RowId> untimedProcesses)
{
    database.execute(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", applicationId, formatVersion));
    for (const char* part : {catalogueTables, eventTables}) {
        database.execute(part);
    }
    const std::string someStarts =
        fmt::format("iif(p.id IN ({}), NULL, e.start_ns) AS start_ns", fmt::join(untimedProcesses, ", "));
    database.execute(fmt::format(views, untimedProcesses.empty() ? "e.start_ns" : someStarts));
    database.execute(fmt::format(adviceTables, "") + fmt::format(rangeTables, "") + fmt::format(designTables, "") +
                     fmt::format(importTables, "") + fmt::format(hostTables, "") + fmt::format(counterTables, ""));
    database.execute(fmt::format(probeTables, "") + fmt::format(instructionTables, ""));
    createNotes(database);
}

std::string_view tableOf(EventKind kind)
{
    constexpr std::array names{"span", "call", "launch", "transfer", "operation", "construct", "sample"};
    return names.at(static_cast<std::size_t>(kind));
}

RowId lastEventOf(Database& database, EventKind kind)
{
    const std::string_view table = kind == EventKind::Construct ? "construct_pack" : tableOf(kind);
    return database.integer(fmt::format("SELECT max(id) FROM {}", table)).value_or(0);
}

} // namespace warpline
