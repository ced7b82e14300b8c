! Steps a model of soil moisture. Each step takes a sine, an exponential and a look at a short
! table, and one in 200 a maximum and a formatted line.
!
! fault: none
! build: gfortran -O3 -march=native -fno-inline

program soil_moisture
  implicit none
  integer, parameter :: cells = 2048, season_ends(4) = [90, 181, 273, 365]
  real(4), save :: top(cells), deep(cells), porosity(cells)
  character(len=40) :: line
  integer :: step, season, i, letters

  porosity = [(0.3 + mod(i * 29, 41) * 5e-3, i = 1, cells)]
  top = 0.2
  deep = 0.3
  letters = 0
  do step = 1, size_argument(900000)
    season = findloc(season_ends > mod(step, 365), .true., dim=1)
    call rain(0.01 * (1.1 + sin(mod(step, 365) * 0.0172)), exp(-0.02 * season))
    call seep()
    if (mod(step, 200) == 0) then
      write (line, '(i10, f10.4)') step, maxval(top)
      letters = letters + len_trim(adjustl(line))
    end if
  end do
  print '(f12.3, i10)', sum(deep), letters

contains

  subroutine rain(amount, kept)
    real(4), intent(in) :: amount, kept

    top = min(top * kept + amount * (1 - top * top), porosity)
  end subroutine

  subroutine seep()
    real(4) :: flow
    integer :: cell

    do cell = 1, cells
      flow = (top(cell) - deep(cell)) * porosity(cell) * (0.05 + 0.1 * top(cell))
      top(cell) = top(cell) - flow
      deep(cell) = deep(cell) * 0.999 + flow
    end do
  end subroutine

  include '../workload.inc'
end program
