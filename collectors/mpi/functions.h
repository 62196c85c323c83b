// The MPI functions that are traced, each with what its stand-in does and where its arguments are.
#pragma once

#include "collectors/mpi/call.h"

namespace warpline::collect::mpi {

using enum wire::Pattern;

inline constexpr Shape noShape{};
inline constexpr Shape finalShape{.volume = Volume::None, .pattern = AllToAll};
inline constexpr Shape barrierShape{.communicator = 0, .volume = Volume::None, .pattern = AllToAll};
inline constexpr Shape broadcastShape{4, 1, 2, 3, Volume::Count, FromRoot};
inline constexpr Shape reduceShape{6, 2, 3, 5, Volume::Count, ToRoot};
inline constexpr Shape allReduceShape{5, 2, 3, -1, Volume::Count, AllToAll};
inline constexpr Shape scanShape{5, 2, 3, -1, Volume::Count, Other};
inline constexpr Shape reduceBlocksShape{5, 2, 3, -1, Volume::CountEach, AllToAll};
inline constexpr Shape reduceScatterShape{5, 2, 3, -1, Volume::Counts, AllToAll};
inline constexpr Shape gatherShape{7, 1, 2, 6, Volume::Count, ToRoot, 4};
inline constexpr Shape gatherEachShape{8, 1, 2, 7, Volume::Count, ToRoot};
inline constexpr Shape scatterShape{7, 1, 2, 6, Volume::CountEach, FromRoot};
inline constexpr Shape scatterEachShape{8, 1, 3, 7, Volume::Counts, FromRoot};
inline constexpr Shape allGatherShape{6, 1, 2, -1, Volume::Count, AllToAll, 4};
inline constexpr Shape allGatherEachShape{7, 1, 2, -1, Volume::Count, AllToAll};
inline constexpr Shape allToAllShape{6, 1, 2, -1, Volume::CountEach, AllToAll, 4};
inline constexpr Shape allToAllEachShape{8, 1, 3, -1, Volume::Counts, AllToAll};
inline constexpr Shape allToAllTypesShape{.communicator = 8, .pattern = AllToAll};

// COUNTED ones have a twin whose name ends in _c, with counts of 64 bits. For one that makes a communicator, the shape
// has the position of the result.
// clang-format off
#define WARPLINE_MPI_FUNCTIONS(PLAIN, COUNTED) \
    PLAIN(Init, initialise, noShape) \
    PLAIN(Init_thread, initialise, noShape) \
    PLAIN(Finalize, finalise, finalShape) \
    PLAIN(Mprobe, matchProbe, noShape) \
    PLAIN(Improbe, pollMatchProbe, noShape) \
    PLAIN(Start, start, noShape) \
    PLAIN(Startall, startAll, noShape) \
    PLAIN(Wait, wait, noShape) \
    PLAIN(Waitall, waitAll, noShape) \
    PLAIN(Waitany, waitAny, noShape) \
    PLAIN(Waitsome, waitSome, noShape) \
    PLAIN(Test, test, noShape) \
    PLAIN(Testall, testAll, noShape) \
    PLAIN(Testany, testAny, noShape) \
    PLAIN(Testsome, testSome, noShape) \
    PLAIN(Request_free, freeRequest, noShape) \
    PLAIN(Comm_idup, duplicateLater, noShape) \
    PLAIN(Comm_set_name, nameCommunicator, noShape) \
    PLAIN(Comm_free, freeCommunicator, noShape) \
    PLAIN(Comm_disconnect, freeCommunicator, noShape) \
    PLAIN(Comm_dup, makeCommunicator, Shape{1}) \
    PLAIN(Comm_dup_with_info, makeCommunicator, Shape{2}) \
    PLAIN(Comm_split, makeCommunicator, Shape{3}) \
    PLAIN(Comm_split_type, makeCommunicator, Shape{4}) \
    PLAIN(Comm_create, makeCommunicator, Shape{2}) \
    PLAIN(Comm_create_group, makeCommunicator, Shape{3}) \
    PLAIN(Cart_create, makeCommunicator, Shape{5}) \
    PLAIN(Cart_sub, makeCommunicator, Shape{2}) \
    PLAIN(Graph_create, makeCommunicator, Shape{5}) \
    PLAIN(Dist_graph_create, makeCommunicator, Shape{8}) \
    PLAIN(Dist_graph_create_adjacent, makeCommunicator, Shape{9}) \
    PLAIN(Intercomm_create, makeCommunicator, Shape{5}) \
    PLAIN(Intercomm_merge, makeCommunicator, Shape{2}) \
    PLAIN(Barrier, collective, barrierShape) \
    PLAIN(Ibarrier, postCollective, barrierShape) \
    PLAIN(Abort, timeOnly, noShape) \
    PLAIN(Probe, probe, noShape) \
    PLAIN(Iprobe, pollProbe, noShape) \
    PLAIN(Put, timeOnly, noShape) \
    PLAIN(Get, timeOnly, noShape) \
    PLAIN(Accumulate, timeOnly, noShape) \
    PLAIN(Get_accumulate, timeOnly, noShape) \
    PLAIN(Fetch_and_op, timeOnly, noShape) \
    PLAIN(Compare_and_swap, timeOnly, noShape) \
    PLAIN(Win_create, timeOnly, noShape) \
    PLAIN(Win_allocate, timeOnly, noShape) \
    PLAIN(Win_free, timeOnly, noShape) \
    PLAIN(Win_fence, timeOnly, noShape) \
    PLAIN(Win_lock, timeOnly, noShape) \
    PLAIN(Win_unlock, timeOnly, noShape) \
    PLAIN(Win_lock_all, timeOnly, noShape) \
    PLAIN(Win_unlock_all, timeOnly, noShape) \
    PLAIN(Win_flush, timeOnly, noShape) \
    PLAIN(Win_flush_all, timeOnly, noShape) \
    PLAIN(Win_post, timeOnly, noShape) \
    PLAIN(Win_start, timeOnly, noShape) \
    PLAIN(Win_complete, timeOnly, noShape) \
    PLAIN(Win_wait, timeOnly, noShape) \
    PLAIN(File_open, timeOnly, noShape) \
    PLAIN(File_close, timeOnly, noShape) \
    PLAIN(File_sync, timeOnly, noShape) \
    PLAIN(File_read, timeOnly, noShape) \
    PLAIN(File_read_at, timeOnly, noShape) \
    PLAIN(File_read_all, timeOnly, noShape) \
    PLAIN(File_read_at_all, timeOnly, noShape) \
    PLAIN(File_write, timeOnly, noShape) \
    PLAIN(File_write_at, timeOnly, noShape) \
    PLAIN(File_write_all, timeOnly, noShape) \
    PLAIN(File_write_at_all, timeOnly, noShape) \
    COUNTED(Send, send, noShape) \
    COUNTED(Ssend, send, noShape) \
    COUNTED(Rsend, send, noShape) \
    COUNTED(Bsend, bufferedSend, noShape) \
    COUNTED(Isend, bufferedSend, noShape) \
    COUNTED(Issend, bufferedSend, noShape) \
    COUNTED(Ibsend, bufferedSend, noShape) \
    COUNTED(Irsend, bufferedSend, noShape) \
    COUNTED(Send_init, prepareSend, noShape) \
    COUNTED(Ssend_init, prepareSend, noShape) \
    COUNTED(Bsend_init, prepareSend, noShape) \
    COUNTED(Rsend_init, prepareSend, noShape) \
    COUNTED(Recv, receive, noShape) \
    COUNTED(Irecv, postReceive, noShape) \
    COUNTED(Recv_init, prepareReceive, noShape) \
    COUNTED(Sendrecv, sendAndReceive, noShape) \
    COUNTED(Sendrecv_replace, sendAndReplace, noShape) \
    COUNTED(Mrecv, receiveMatched, noShape) \
    COUNTED(Imrecv, postReceiveMatched, noShape) \
    COUNTED(Bcast, collective, broadcastShape) \
    COUNTED(Ibcast, postCollective, broadcastShape) \
    COUNTED(Reduce, collective, reduceShape) \
    COUNTED(Ireduce, postCollective, reduceShape) \
    COUNTED(Allreduce, collective, allReduceShape) \
    COUNTED(Iallreduce, postCollective, allReduceShape) \
    COUNTED(Scan, collective, scanShape) \
    COUNTED(Iscan, postCollective, scanShape) \
    COUNTED(Exscan, collective, scanShape) \
    COUNTED(Iexscan, postCollective, scanShape) \
    COUNTED(Reduce_scatter_block, collective, reduceBlocksShape) \
    COUNTED(Ireduce_scatter_block, postCollective, reduceBlocksShape) \
    COUNTED(Reduce_scatter, collective, reduceScatterShape) \
    COUNTED(Ireduce_scatter, postCollective, reduceScatterShape) \
    COUNTED(Gather, collective, gatherShape) \
    COUNTED(Igather, postCollective, gatherShape) \
    COUNTED(Gatherv, collective, gatherEachShape) \
    COUNTED(Igatherv, postCollective, gatherEachShape) \
    COUNTED(Scatter, collective, scatterShape) \
    COUNTED(Iscatter, postCollective, scatterShape) \
    COUNTED(Scatterv, collective, scatterEachShape) \
    COUNTED(Iscatterv, postCollective, scatterEachShape) \
    COUNTED(Allgather, collective, allGatherShape) \
    COUNTED(Iallgather, postCollective, allGatherShape) \
    COUNTED(Allgatherv, collective, allGatherEachShape) \
    COUNTED(Iallgatherv, postCollective, allGatherEachShape) \
    COUNTED(Alltoall, collective, allToAllShape) \
    COUNTED(Ialltoall, postCollective, allToAllShape) \
    COUNTED(Alltoallv, collective, allToAllEachShape) \
    COUNTED(Ialltoallv, postCollective, allToAllEachShape) \
    COUNTED(Alltoallw, collective, allToAllTypesShape) \
    COUNTED(Ialltoallw, postCollective, allToAllTypesShape) \
    COUNTED(Neighbor_allgather, collective, Shape{6}) \
    COUNTED(Ineighbor_allgather, postCollective, Shape{6}) \
    COUNTED(Neighbor_allgatherv, collective, Shape{7}) \
    COUNTED(Ineighbor_allgatherv, postCollective, Shape{7}) \
    COUNTED(Neighbor_alltoall, collective, Shape{6}) \
    COUNTED(Ineighbor_alltoall, postCollective, Shape{6}) \
    COUNTED(Neighbor_alltoallv, collective, Shape{8}) \
    COUNTED(Ineighbor_alltoallv, postCollective, Shape{8}) \
    COUNTED(Neighbor_alltoallw, collective, Shape{8}) \
    COUNTED(Ineighbor_alltoallw, postCollective, Shape{8})
// clang-format on

} // namespace warpline::collect::mpi
