! Dilutes a tracer in eight passes over arrays far larger than the cache. The fix does all eight
! on one block at a time.
!
! fault: memory-bandwidth in age_tracer or dilute
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 21

program ocean_tracers
  implicit none
  integer, parameter :: cells = 6000000, block = 1500
  real(8), allocatable :: tracer(:), source(:)
  real(8) :: total
  integer :: pass

  allocate (tracer(cells), source=1d0)
  allocate (source(cells), source=0.5d0)
  total = 0
  do pass = 1, size_argument(13)
    source(77) = pass
    call age_tracer()
    total = total + tracer(77)
  end do
  print '(es16.7)', total

contains

  subroutine dilute(part, inflow, count)
    integer, intent(in) :: count
    real(8), intent(inout) :: part(count)
    real(8), intent(in) :: inflow(count)

    part = 0.75d0 * part + inflow ! guilty
  end subroutine

  subroutine age_tracer()
    integer :: step
#ifdef FIXED
    integer :: first

    do first = 1, cells, block
      do step = 1, 8
        call dilute(tracer(first:), source(first:), block)
      end do
    end do
#else

    do step = 1, 8
      call dilute(tracer, source, cells) ! guilty
    end do
#endif
  end subroutine

  include '../workload.inc'
end program
