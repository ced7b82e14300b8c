! Minimises Rosenbrock's function in as many dimensions as the setting says.
program lbfgsb_driver
  use driver
  implicit none
  integer, parameter :: memory = 8
  real(8), allocatable :: x(:), low(:), high(:), gradient(:), work(:), gap(:)
  integer, allocatable :: bounds(:), integer_work(:)
  real(8) :: f, saved_reals(29)
  integer :: n, round, saved_integers(44)
  logical :: saved_flags(4)
  character(60) :: task, saved_text

  call read_arguments()
  n = setting
  allocate (x(n), gradient(n), integer_work(3*n), work((2*memory + 5)*n + 11*memory**2 + 8*memory))
  allocate (low(n), source=-100d0)
  allocate (high(n), source=100d0)
  allocate (bounds(n), source=2)
  do round = 1, rounds
    x = 3
    task = 'START'
    do while (task == 'START' .or. task(1:2) == 'FG' .or. task(1:5) == 'NEW_X')
      call setulb(n, memory, x, low, high, bounds, f, gradient, 1d7, 1d-5, work, integer_work, &
                  task, -1, saved_text, saved_flags, saved_integers, saved_reals)
      if (task(1:2) /= 'FG') cycle
      gap = x(2:) - x(:n - 1)**2
      f = (x(1) - 1)**2 + 4*sum(gap**2)
      gradient(1) = 2*(x(1) - 1)
      gradient(2:) = 8*gap
      gradient(:n - 1) = gradient(:n - 1) - 16*x(:n - 1)*gap
    end do
  end do
end program
