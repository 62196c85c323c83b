// Usage: mpi_scenarios traffic|ways|late|even|volley|flood|abort|crash|hang
// In `traffic` each rank prints what it has sent, by its own count.
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank;
static int size;
static int next;
static int before;
static int messages;
static long bytes;
static int out[4096];
static int in[4][4096];

static int counted(int ints)
{
    ++messages;
    bytes += 4L * ints;
    return ints;
}

static void completeInEachWay(MPI_Comm ring)
{
    for (int way = 0; way < 7; ++way) {
        MPI_Request requests[4];
        MPI_Status statuses[4];
        int indices[4];
        MPI_Irecv(in[0], 4096, MPI_INT, before, 1, ring, &requests[0]);
        MPI_Irecv(in[1], 4096, MPI_INT, MPI_ANY_SOURCE, 2, ring, &requests[1]);
        MPI_Isend(out, counted(10 + way), MPI_INT, next, 1, ring, &requests[2]);
        MPI_Issend(out, counted(2000 + way), MPI_INT, next, 2, ring, &requests[3]);
        for (int done = 0, now = 0; done < 4; done += now) {
            now = 1;
            if (way == 0) {
                MPI_Wait(&requests[3 - done], MPI_STATUS_IGNORE);
            } else if (way == 1) {
                MPI_Waitany(4, requests, indices, statuses);
            } else if (way == 2) {
                MPI_Waitsome(4, requests, &now, indices, MPI_STATUSES_IGNORE);
            } else if (way == 3) {
                MPI_Test(&requests[done], &now, statuses);
            } else if (way == 4) {
                MPI_Testany(4, requests, indices, &now, MPI_STATUS_IGNORE);
            } else if (way == 5) {
                MPI_Testsome(4, requests, &now, indices, statuses);
            } else {
                MPI_Testall(4, requests, &now, MPI_STATUSES_IGNORE);
            }
        }
    }
}

static void traffic(void)
{
    MPI_Comm ring;
    MPI_Comm backwards;
    MPI_Comm_dup(MPI_COMM_WORLD, &ring);
    MPI_Comm_set_name(ring, "the <ring>");
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    completeInEachWay(ring);
    MPI_Sendrecv(out, counted(7), MPI_INT, size - 1 - next, 3, in[0], 7, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG,
                 backwards, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(in[0], counted(9), MPI_INT, next, 4, before, 4, ring, MPI_STATUS_IGNORE);
    MPI_Send(out, 5, MPI_INT, MPI_PROC_NULL, 0, ring);
    MPI_Recv(in[0], 5, MPI_INT, MPI_PROC_NULL, 0, ring, MPI_STATUS_IGNORE);

    MPI_Request requests[2];
    MPI_Irecv(in[0], 1, MPI_INT, before, 5, ring, requests);
    MPI_Cancel(requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    MPI_Barrier(ring);
    MPI_Datatype strided;
    MPI_Type_vector(3, 2, 5, MPI_INT, &strided);
    MPI_Type_commit(&strided);
    MPI_Recv_init(in[0], 100, MPI_INT, before, 5, ring, &requests[0]);
    MPI_Send_init(out, 2, strided, next, 5, ring, &requests[1]);
    for (int round = 0; round < 3; ++round) {
        counted(12);
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);

    MPI_Message message;
    MPI_Isend(out, counted(33), MPI_INT, next, 6, ring, requests);
    MPI_Mprobe(before, 6, ring, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in[0], 100, MPI_INT, &message, MPI_STATUS_IGNORE);
    MPI_Wait(requests, MPI_STATUS_IGNORE);

    MPI_Bcast(out, 100, MPI_INT, 1, ring);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in[0], 6, MPI_INT, backwards);
    MPI_Alltoall(out, 2, MPI_INT, in[0], 2, MPI_INT, ring);
    MPI_Iallreduce(&rank, in[0], 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    MPI_Comm_free(&backwards);
    printf("sent %d %d %d %ld %d\n", rank, next, messages, bytes, in[0][0]);
}

// Rank 0 sleeps in place of work, and the others for `others` microseconds.
static void pipeline(int others)
{
    for (int round = 0; round < 5; ++round) {
        usleep(rank == 0 ? 60000 : others);
        if (rank == 0) {
            MPI_Send(out, 1, MPI_INT, 1, 0, MPI_COMM_WORLD); // site:send
        } else if (rank == 1) {
            MPI_Recv(in[0], 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // site:receive
        }
        MPI_Barrier(MPI_COMM_WORLD); // site:barrier
    }
}

// Rank 1 waits 50 ms in each of five ways, the last after a receive that failed.
static void waitInEachWay(void)
{
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    for (int way = 0; way < 6 && rank == 0; ++way) {
        usleep(way == 4 ? 0 : 50000);
        MPI_Send(out, 2, MPI_INT, 1, 0, MPI_COMM_WORLD);
    }
    if (rank == 1) {
        MPI_Message message;
        MPI_Request request;
        MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(in[0], 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Mprobe(0, 0, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
        MPI_Mrecv(in[0], 2, MPI_INT, &message, MPI_STATUS_IGNORE);
        for (int found = 0; !found;) {
            MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
        }
        MPI_Recv(in[0], 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Irecv(in[0], 2, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
        for (int done = 0; !done;) {
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        }
        MPI_Recv(in[0], 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(in[0], 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static void volley(int rounds, int pause)
{
    for (int round = 0; round < rounds; ++round) {
        MPI_Sendrecv_replace(out, 1, MPI_INT, next, 0, before, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        usleep(pause);
    }
}

int main(int argc, char** argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    next = (rank + 1) % size;
    before = (rank + size - 1) % size;
    const char* scenario = argc > 1 ? argv[1] : "";
    if (strcmp(scenario, "traffic") == 0) {
        traffic();
    } else if (strcmp(scenario, "ways") == 0) {
        waitInEachWay();
    } else if (strcmp(scenario, "late") == 0 || strcmp(scenario, "even") == 0) {
        pipeline(*scenario == 'l' ? 10000 : 60000);
    } else {
        *scenario == 'f' ? volley(2000, 0) : volley(200, 1000);
    }
    if (rank == 1 && strchr("ach", *scenario) != NULL) {
        usleep(300000);
        *scenario == 'a'   ? MPI_Abort(MPI_COMM_WORLD, 3)
        : *scenario == 'c' ? raise(SIGKILL)
                           : (puts("hanging"), fflush(stdout), sleep(600));
    }
    MPI_Barrier(MPI_COMM_WORLD);
    // Over TCP, MPICH 4.0 hangs in MPI_Finalize where one rank starts it while another is still inside MPI.
    usleep(getenv("UCX_TLS") != NULL ? 500000 : 0);
    MPI_Finalize();
    return 0;
}
