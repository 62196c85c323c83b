CREATE TABLE rocpd_event(id);
CREATE TABLE rocpd_info_agent(absolute_index, name);
INSERT INTO rocpd_info_agent VALUES (1, 'gfx90a');
CREATE TABLE rocpd_kernel_dispatch(pid, name, agent_abs_index, stream_id, start, end, grid_x, workgroup_x, vgpr_count, stack_id);
INSERT INTO rocpd_kernel_dispatch VALUES (5, 'scale(float*)', 1, 7, 5100, 9600, 1024, 64, 128, 3);
CREATE VIEW kernels AS SELECT * FROM rocpd_kernel_dispatch;
CREATE TABLE memory_copies(pid, name, stream_id, start, end, size, src_agent_abs_index, dst_agent_abs_index);
INSERT INTO memory_copies VALUES (5, 'MEMORY_COPY_DEVICE_TO_HOST', 7, 10100, 11101, 64, 1, 0);
CREATE TABLE regions(pid, tid, category, name, start, end, stack_id, extdata);
INSERT INTO regions VALUES (5, 6, 'HIP_RUNTIME_API', 'hipLaunchKernel', 1100, 3900, 3, '{}'),
                           (5, 6, 'MARKER_CORE_RANGE_API', 'roctxThreadRangeA', 1100, 4000, 2, '{"message": "step"}');
