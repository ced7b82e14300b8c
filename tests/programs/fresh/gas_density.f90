! Turns masses into densities by dividing each by the cell's volume, then diffuses the heat. The
! fix multiplies by the inverse.
!
! fault: division in to_density
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 820000
! least-gain: 1.15

program gas_density
  implicit none
  integer, parameter :: cells = 1024, nodes = 2048
  real(8) :: mass(cells), density(cells)
  real :: heat(nodes), next(nodes)
  integer :: i
  real(8) :: total
  integer :: pass

  mass = [(mod(i * 31, 97), i = 1, cells)]
  heat = 280
  heat(1) = 400
  next = heat
  total = 0
  do pass = 1, size_argument(810000)
    call to_density(mass, dble(2**mod(pass, 4)), density)
    call diffuse(heat, next)
    call diffuse(next, heat)
    total = total + density(1 + mod(pass, cells)) + heat(5)
  end do
  print '(es16.7)', total

contains

  subroutine to_density(held, volume, dense)
    real(8), intent(in) :: held(cells), volume
    real(8), intent(out) :: dense(cells)

#ifdef FIXED
    dense = held * (1 / volume)
#else
    dense = held / volume ! guilty
#endif
  end subroutine

  subroutine diffuse(old, new)
    real, intent(in) :: old(nodes)
    real, intent(inout) :: new(nodes)

    new(2:nodes - 1) = 0.25 * (old(:nodes - 2) + old(3:)) + 0.5 * old(2:nodes - 1)
  end subroutine

  include '../workload.inc'
end program
