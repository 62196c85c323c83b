// Two ranks that compute and communicate in turns, for replays on another network. Usage: volleys
// pingpong|halo|allreduce BYTES
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { Rounds = 2000 };

static void work(double seconds)
{
    for (const double start = MPI_Wtime(); MPI_Wtime() - start < seconds;) {
    }
}

int main(int count, char** words)
{
    MPI_Init(&count, &words);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int other = 1 - rank;
    const int bytes = atoi(words[2]);
    char* out = memset(malloc(2 * (size_t)bytes), 1, 2 * (size_t)bytes);
    char* in = out + bytes;
    MPI_Barrier(MPI_COMM_WORLD);
    for (int round = 0; round < Rounds; ++round) {
        // About as long as the message takes, so that neither hides the other's error.
        work(10e-6 + bytes * 2e-10);
        if (strcmp(words[1], "allreduce") == 0) {
            MPI_Allreduce(out, in, bytes / 8, MPI_LONG, MPI_BOR, MPI_COMM_WORLD);
        } else if (strcmp(words[1], "halo") == 0) {
            MPI_Sendrecv(out, bytes, MPI_CHAR, other, 0, in, bytes, MPI_CHAR, other, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
        } else if (round % 2 == rank) {
            MPI_Send(out, bytes, MPI_CHAR, other, 0, MPI_COMM_WORLD);
        } else {
            MPI_Recv(in, bytes, MPI_CHAR, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
    MPI_Barrier(MPI_COMM_WORLD);
    free(out);
    return MPI_Finalize();
}
