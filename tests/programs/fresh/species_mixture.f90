! Adds up 24 chemical species in each cell, from arrays whose length is a power of two. The fix
! pads them.
!
! fault: cache-set-conflict in mixture_mass
! build: gfortran -O2 -fno-inline
! twin-size: 47000

program species_mixture
  implicit none
  integer, parameter :: cells = 4096, species = 24
#ifdef FIXED
  integer, parameter :: room = cells + 24
#else
  integer, parameter :: room = cells
#endif
  integer :: amount(room, species), mass(cells), i
  real(8) :: total
  integer :: pass

  amount = 0
  do i = 1, species
    amount(:cells, i) = mod(i * 7, 11)
  end do
  total = 0
  do pass = 1, size_argument(13000)
    amount(9, 3) = mod(pass, 100)
    call mixture_mass(amount, mass)
    total = total + mass(9)
  end do
  print '(es16.7)', total

contains

  subroutine mixture_mass(held, summed)
    integer, intent(in) :: held(room, species)
    integer, intent(out) :: summed(cells)
    integer :: cell, kind, running

    do cell = 1, cells
      running = 0
      do kind = 1, species, 2
        running = running + max(held(cell, kind), held(cell, kind + 1)) ! guilty
      end do
      summed(cell) = running
    end do
  end subroutine

  include '../workload.inc'
end program
