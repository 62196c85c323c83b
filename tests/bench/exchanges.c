// The messages of the performance language's templates, for SimGrid's SMPI. Each rank prints when it ended, in ns.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Rounds = 4 };

static void sweep(char* data, int bytes, int rank, int ranks, int across)
{
    for (int round = 0; round < Rounds; ++round) {
        if (rank % across > 0) {
            MPI_Recv(data, bytes, MPI_CHAR, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        if (rank >= across) {
            MPI_Recv(data, bytes, MPI_CHAR, rank - across, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        if (rank % across + 1 < across) {
            MPI_Send(data, bytes, MPI_CHAR, rank + 1, 0, MPI_COMM_WORLD);
        }
        if (rank + across < ranks) {
            MPI_Send(data, bytes, MPI_CHAR, rank + across, 0, MPI_COMM_WORLD);
        }
    }
}

static void halo(char* data, int bytes, int rank, int ranks, int side)
{
    const int row = rank - rank % side;
    const int others[] = {row + (rank + side - 1) % side, row + (rank + 1) % side, (rank + ranks - side) % ranks,
                          (rank + side) % ranks};
    for (int round = 0; round < Rounds; ++round) {
        MPI_Request requests[8];
        for (int index = 0; index < 4; ++index) {
            MPI_Irecv(data, bytes, MPI_CHAR, others[index], 0, MPI_COMM_WORLD, &requests[index]);
            MPI_Isend(data + bytes, bytes, MPI_CHAR, others[index], 0, MPI_COMM_WORLD, &requests[4 + index]);
        }
        MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
    }
}

int main(int count, char** words)
{
    MPI_Init(&count, &words);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int sides[2] = {0, 0};
    MPI_Dims_create(ranks, 2, sides);
    const int bytes = atoi(words[2]);
    const size_t half = (size_t)bytes * (strcmp(words[1], "alltoall") == 0 ? ranks : 1);
    char* data = SMPI_SHARED_MALLOC(2 * half);
    const double start = MPI_Wtime();
    if (strcmp(words[1], "halo") == 0) {
        halo(data, bytes, rank, ranks, sides[0]);
    } else if (strcmp(words[1], "allreduce") == 0) {
        MPI_Allreduce(data, data + half, bytes / 8, MPI_LONG, MPI_BOR, MPI_COMM_WORLD);
    } else if (strcmp(words[1], "broadcast") == 0) {
        MPI_Bcast(data, bytes, MPI_CHAR, 0, MPI_COMM_WORLD);
    } else if (strcmp(words[1], "alltoall") == 0) {
        MPI_Alltoall(data, bytes, MPI_CHAR, data + half, bytes, MPI_CHAR, MPI_COMM_WORLD);
    } else {
        sweep(data, bytes, rank, ranks, strcmp(words[1], "pipeline") == 0 ? ranks : sides[0]);
    }
    printf("%.0f\n", (MPI_Wtime() - start) * 1e9);
    return MPI_Finalize();
}
