! Adds up river flow by month, taking the month out of a date by writing it and reading it back.
! The fix uses arithmetic.
!
! fault: text-conversion in month_of or add_day
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 4000000

program calendar_months
  implicit none
  integer, parameter :: stations = 768
  real(4), save :: flow(stations), monthly(stations, 12)
  integer :: day, i

  flow = [(mod(i * 31, 17) * 0.25, i = 1, stations)]
  monthly = 0
  do day = 1, size_argument(280000)
    call add_day((1900 + mod(day / 336, 120)) * 10000 + (1 + mod(day / 28, 12)) * 100 &
                 + 1 + mod(day, 28))
  end do
  print '(f20.1)', sum(dble(monthly))

contains

  integer function month_of(date)
    integer, intent(in) :: date
#ifdef FIXED
    month_of = mod(date / 100, 100)
#else
    character(len=8) :: text

    write (text, '(i8)') date ! guilty
    read (text(5:6), '(i2)') month_of ! guilty
#endif
  end function

  subroutine add_day(date)
    integer, intent(in) :: date
    integer :: month

    month = month_of(date)
    monthly(:, month) = monthly(:, month) + flow
  end subroutine

  include '../workload.inc'
end program
