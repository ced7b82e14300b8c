module problems
  use driver
  implicit none
contains
  ! Broyden's tridiagonal system.
  subroutine tridiagonal(n, x, residuals, flag)
    integer :: n, flag
    real(8) :: x(n), residuals(n)

    residuals = (3 - 2*x)*x + 1
    residuals(2:) = residuals(2:) - x(:n - 1)
    residuals(:n - 1) = residuals(:n - 1) - 2*x(2:)
  end subroutine

  ! A cubic to fit. With a setting, its powers come from the maths library.
  subroutine cubic(m, n, x, residuals, flag)
    integer :: m, n, flag, i, k
    real(8) :: x(n), residuals(m), t, power

    do i = 1, m
      t = dble(i)/m
      residuals(i) = -1/(1 + t)
      power = 1
      do k = 1, n
        if (setting /= 0) power = t**dble(k - 1)
        residuals(i) = residuals(i) + x(k)*power
        power = power*t
      end do
    end do
  end subroutine
end module

program minpack_driver
  use problems
  implicit none
  integer, parameter :: unknowns = 150, points = 2000
  real(8) :: x(unknowns), residuals(points)
  real(8), save :: work(50000)
  integer :: round, info, pivots(4)

  call read_arguments()
  do round = 1, rounds
    x = -1
    select case (job)
    case ('solve')
      call hybrd1(tridiagonal, unknowns, x, residuals, 1d-10, info, work, size(work))
    case ('fit')
      call lmdif1(cubic, points, 4, x, residuals, 1d-10, info, pivots, work, size(work))
    case default
      error stop 'unknown job'
    end select
  end do
end program
