! Files observations. It gets each year by writing the date and reading part of it back, and finds
! each station with findloc. The fixes are a division and an index.
!
! fault: text-conversion in year_of
! fault: linear-search in station_of
! build: gfortran -O2 -fno-inline
! twin-size: 610000
! least-gain: 1.15

program station_codes
  implicit none
  integer, parameter :: stations = 4000
  integer :: code(stations), place(3 * stations), i
  real(8) :: total
  integer :: pass

  code = [(3 * i, i = 1, stations)]
  place(code) = [(i, i = 1, stations)]
  total = 0
  do pass = 1, size_argument(1800)
    do i = 1, 200
      total = total + year_of(19900101 + 5000 * i)
      total = total + station_of(code(1 + mod(pass + 19 * i, stations)))
    end do
  end do
  print '(es16.7)', total

contains

  integer function year_of(date)
    integer, intent(in) :: date
#ifdef FIXED

    year_of = date / 10000
#else
    character(len=8) :: text

    write (text, '(i8)') date ! guilty
    read (text(1:4), '(i4)') year_of ! guilty
#endif
  end function

  integer function station_of(wanted)
    integer, intent(in) :: wanted

#ifdef FIXED
    station_of = place(wanted)
#else
    station_of = findloc(code, wanted, 1) ! guilty
#endif
  end function

  include '../workload.inc'
end program
