! Adds up each weather station's rain above a threshold, one station at a time, across the columns.
! The fix goes day by day, down the columns.
!
! fault: strided-access in excess_rain
! build: gfortran -O2 -fno-inline
! twin-size: 750

program station_rainfall
  implicit none
  integer, parameter :: stations = 1200, days = 3650
  integer, allocatable :: rain(:, :)
  integer :: excess(stations), pass, s, d
  integer(8) :: total = 0

  allocate (rain(stations, days))
  do d = 1, days
    do s = 1, stations
      rain(s, d) = iand(s * 37 + d * 101, 255)
    end do
  end do
  do pass = 1, size_argument(520)
    call excess_rain(rain, mod(pass, 200), excess)
    total = total + sum(excess)
  end do
  print '(i0)', total

contains

  subroutine excess_rain(daily, threshold, above)
    integer, intent(in) :: daily(stations, days), threshold
    integer, intent(out) :: above(stations)
    integer :: station, day

    above = 0
#ifdef FIXED
    do day = 1, days
      do station = 1, stations
#else
    do station = 1, stations
      do day = 1, days
#endif
        above(station) = above(station) + max(daily(station, day) - threshold, 0) ! guilty
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
