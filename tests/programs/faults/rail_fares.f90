! Finds the cheapest fare between all stations, built without optimisation. The fix is -O3.
!
! fault: unoptimized-build in cheapest_fares
! build: gfortran -O0
! twin-flags: -O3 -march=native -fno-inline
! twin-size: 40000

program rail_fares
  implicit none
  integer, parameter :: n = 80
  integer :: listed(n, n), fare(n, n), day, i, j
  integer(8) :: total

  do j = 1, n
    do i = 1, n
      listed(i, j) = 20 + mod(i * i * 37 + j * 101 + i * j, 400)
    end do
  end do
  total = 0
  do day = 1, size_argument(700)
    fare = listed + mod(day, 7)
    call cheapest_fares(fare)
    total = total + fare(1 + mod(day, n), n)
  end do
  print '(i0)', total

contains

  subroutine cheapest_fares(price)
    integer, intent(inout) :: price(n, n)
    integer :: first_leg(n), second_leg, via, origin, goal

    do via = 1, n
      first_leg = price(:, via)
      do goal = 1, n
        second_leg = price(via, goal)
        do origin = 1, n
          price(origin, goal) = min(price(origin, goal), first_leg(origin) + second_leg) ! guilty
        end do
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
