! Sends 5 messages of 80 bytes round a ring, through the bindings that BINDINGS names.
program ring
#if BINDINGS == 2008
    use mpi_f08
    implicit none
    type(MPI_Request) :: request
#elif BINDINGS == 90
    use mpi
    implicit none
    integer :: request
#else
    implicit none
    include 'mpif.h'
    integer :: request
#endif
    integer :: rank, ranks, error, round, total
    double precision :: sent(10), received(10)
    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
    sent = rank
    do round = 1, 5
        call MPI_Irecv(received, 10, MPI_DOUBLE_PRECISION, mod(rank + ranks - 1, ranks), 0, MPI_COMM_WORLD, request, error)
        call MPI_Send(sent, 10, MPI_DOUBLE_PRECISION, mod(rank + 1, ranks), 0, MPI_COMM_WORLD, error) ! site:send
        call MPI_Wait(request, MPI_STATUS_IGNORE, error)
    end do
    call MPI_Allreduce(rank, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
    call MPI_Finalize(error)
end program
