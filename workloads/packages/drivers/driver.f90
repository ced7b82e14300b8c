! The arguments of the Fortran drivers: PROGRAM JOB ROUNDS [SETTING].
module driver
  implicit none
  character(32) :: job
  integer :: rounds, setting = 0
contains
  subroutine read_arguments()
    character(32) :: word
    integer :: seed_size, i

    call get_command_argument(1, job)
    call get_command_argument(2, word)
    read (word, *) rounds
    call get_command_argument(3, word)
    if (word /= '') read (word, *) setting
    call random_seed(size=seed_size)
    call random_seed(put=[(i, i=1, seed_size)])
  end subroutine
end module
